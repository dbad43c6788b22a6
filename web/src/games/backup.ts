/** A whole game as a zip, since browsers clear their storage. */
import type { NamedBytes } from "../bridge";
import { ask } from "../engine";
import { download, slug, toText, unpacked } from "../files";
import { addPack, packFiles } from "../library";
import { allBytes, draftFile, isProof, keepBytes, newDraft, textOf } from "./contents";
import { type Game, addGame, blankGame, draftsOf, filesOf, newId, recordOf } from "./games";

interface Index {
  auditor_game: 1;
  game: Game;
  /** By each draft's id. */
  texts: Record<string, string>;
  /** Those of the player's own among the game's rules, each made whole. */
  packs: Record<string, string>;
}

export async function exportGame(game: Game) {
  const packs: Index["packs"] = {};
  for (const file of packFiles.value.filter(({ name }) => game.rules.includes(name))) {
    const read = await ask("readPack", { file, packs: packFiles.value }).catch(() => undefined);
    packs[file.name] = read?.text ?? toText(file.data); // a broken pack must not keep the game from being saved
  }
  const texts = Object.fromEntries(game.drafts.map((draft) => [draft.id, textOf(draft).value]));
  const turns = [...recordOf(game), ...game.incoming.filter((file) => !isProof(file)), ...(game.map ? [game.map] : [])];
  const zip = await ask("exportGame", {
    index: JSON.stringify({ auditor_game: 1, game, texts, packs } satisfies Index),
    shown: [...(await allBytes(turns)), ...draftsOf(game).map(draftFile)],
    hidden: await allBytes(filesOf(game)),
    rules: game.rules,
    packs: packFiles.value,
  });
  download(`${slug(game.name) || "game"}.zip`, unpacked(zip).data);
}

/** It is always a new game, so that it overwrites nothing. */
export async function importGame(file: NamedBytes): Promise<string> {
  const { index, files } = await ask("importGame", { file });
  const { game, texts, packs }: Index = JSON.parse(index);
  for (const each of files) await keepBytes(each.name, unpacked(each).data);
  const rules = [];
  for (const name of game.rules) rules.push(name in packs ? await addPack(name, packs[name]!) : name);
  const drafts = game.drafts.map((draft) => ({ ...draft, ...newDraft(draft.name, texts[draft.id] ?? "") }));
  return addGame({ ...blankGame(game), id: newId(), rules, drafts, removed: false });
}

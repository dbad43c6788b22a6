/** The ways in which a game's files change places. None is ever thrown away. */
import { annotated, freeName } from "../files";
import { isProof, isSame, isSave, namesIn } from "./contents";
import { type Game, type Kept, change, recordOf } from "./games";

const without = (files: Kept[], gone: Kept[]) => files.filter((file) => !gone.some((other) => isSame(file, other)));

export function withPutAside(game: Game, files: Kept[]): Game {
  return { ...game, incoming: without(game.incoming, files), putAside: [...files, ...without(game.putAside, files)] };
}

/** An accepted save gives up its name, since people call every save of a game the same. */
export function withIncoming(game: Game, file: Kept): Game {
  if (game.incoming.some((other) => isSame(file, other))) return game;
  const [record, ...earlier] = game.accepted;
  const renamed = (each: Kept) =>
    each.name === file.name && isSave(each)
      ? { ...each, name: freeName(annotated(each.name, "accepted"), namesIn(game)) }
      : each;
  const next = { ...game, accepted: record ? [{ ...record, files: record.files.map(renamed) }, ...earlier] : [] };
  const named = { ...file, name: freeName(file.name, namesIn(next)) };
  return { ...next, incoming: [...game.incoming, named], putAside: without(game.putAside, [file]) };
}

export const putAside = (id: string, file: Kept) =>
  change(id, (game) => (game.map && isSame(game.map, file) ? withMap(game) : withPutAside(game, [file])));

export function withMap(game: Game, map?: Kept): Game {
  const next = game.map ? withPutAside(game, [game.map]) : game;
  return { ...next, map, putAside: without(next.putAside, map ? [map] : []) };
}

export const moveUp = (id: string, file: Kept) =>
  change(id, ({ incoming }) => {
    const index = incoming.findIndex((other) => isSame(file, other));
    return index > 0 ? { incoming: incoming.toSpliced(index, 1).toSpliced(index - 1, 0, file) } : {};
  });

/** `audited` are the incoming files that the player saw the verdict on, and `save` the one chosen among them. */
export function accept(id: string, audited: Kept[], { save, afresh }: { save?: Kept; afresh: boolean }) {
  const when = Date.now();
  const turns = audited.filter((file) => !isProof(file) && !file.proving);
  // A save holds all that went before it.
  const sinceSave = save && turns.slice(turns.findLastIndex(isSave) + 1).filter((file) => isAfter(file, save));
  return change(id, (game) => {
    const files = save ? [save, ...sinceSave!] : [...(afresh ? [] : recordOf(game)), ...turns];
    const rest = withPutAside(game, without(audited, files));
    return {
      ...rest,
      incoming: without(rest.incoming, files),
      accepted: [{ files, when }, ...game.accepted],
      caution: undefined,
    };
  });
}

const isAfter = (file: Kept, save: Kept) =>
  file.facts.kind === "TripleA summary" && String(file.facts.turns) !== String(save.facts.turns.at(-1));

/** The version that is left stays among the earlier ones. With no `files`, the game is left with no record. */
export function goBackTo(id: string, files: Kept[]) {
  const when = Date.now();
  return change(id, (game) => {
    const rest = { ...game, incoming: [], accepted: [{ files, when }, ...game.accepted] };
    return without(game.incoming, files).reduce(withIncoming, rest);
  });
}

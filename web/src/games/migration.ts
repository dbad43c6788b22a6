/** Version 0.1 stored accepted saves and drafts in two loose lists. Its packs and forms are stored as they still are. */
import type { Facts, NamedBytes } from "../bridge";
import { ask } from "../engine";
import { deleteValue, isAllSaved, readText, readValue, writeText } from "../storage";
import { keep, newDraft } from "./contents";
import { addGame, choose, game } from "./games";

interface OldGame {
  save: { file: NamedBytes; facts: Facts };
  rules: string[];
  map?: NamedBytes;
  accepted: number;
}

interface OldDraft {
  title: string;
  logs: { name: string; text: string }[];
  open: number;
  rules: string[];
}

/** Ids come from the content, so that two tabs, or a second try after a failure, make each game once. */
export async function migrate() {
  const saves = (await readValue<OldGame[]>("games")) ?? [];
  const drafts = readText<OldDraft[]>("drafts") ?? [];
  let first = "";
  for (const old of saves.toReversed()) first = await fromSave(old);
  for (const old of drafts.toReversed()) first = await fromDraft(old);
  if (!first) return;
  if (!game.value) choose(first);
  if (!isAllSaved.value) return;
  await deleteValue("games");
  writeText("drafts", undefined);
}

async function fromSave({ save, rules, map, accepted }: OldGame) {
  const { title } = save.facts;
  const facts = { ...save.facts, kind: "map" as const, family: null, turns: [], unitIds: [] };
  return addGame({
    id: save.facts.sha256,
    name: title ?? save.file.name,
    family: "triplea",
    title,
    ruleset: "axis-and-allies",
    rules,
    map: map && (await keep(map, { ...facts, sha256: await hashOf(map) })),
    accepted: [{ files: [await keep(save.file, save.facts)], when: accepted }],
  });
}

function fromDraft(old: OldDraft) {
  const id = idOf(new TextEncoder().encode(JSON.stringify([old.title, old.logs])));
  const typed = CONTENTS.games.find(({ name }) => old.title.startsWith(name));
  const drafts = old.logs.map(({ name, text }, index) =>
    newDraft(name, readText<string>(`draft:${id}-${index}`) ?? text, `${id}-${index}`),
  );
  const kind = { family: "written" as const, title: typed?.name ?? null, ruleset: typed?.game ?? null };
  return addGame({ id, name: old.title, rules: old.rules, drafts, ...kind });
}

/** A page that is served without HTTPS has no `subtle`, and must wait for Python. */
async function hashOf(file: NamedBytes) {
  if (!crypto.subtle) return (await ask("examine", { file })).sha256;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", file.data as BufferSource));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function idOf(data: Uint8Array) {
  return `${data.length}-${data.reduce((sum, byte) => (sum * 31 + byte) % 2 ** 45, 0).toString(36)}`;
}

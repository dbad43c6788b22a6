/** The player's games, and the one that this tab works on. */
import { computed, signal } from "@preact/signals";
import type { Facts, Family } from "../bridge";
import { freeName } from "../files";
import { KeptList, keptText, readText, writeText } from "../storage";

/** A file of a game. Its bytes are stored under its SHA-256. */
export interface Kept {
  name: string;
  facts: Facts;
  /** Of a receipt: whether it is to be proved, and not read as a turn. */
  proving?: boolean;
}

/** The files against which the next turn is checked. */
export interface Accepted {
  files: Kept[];
  /** In milliseconds. */
  when: number;
}

/** A log that the player writes. Its text is stored under its id. */
export interface Draft {
  id: string;
  name: string;
  /** The text that it was made with, while it may still be that. */
  skeleton?: string;
  removed?: boolean;
}

export interface Seal {
  name: string;
  receipt: string;
  proof: Kept;
}

export interface Game {
  id: string;
  name: string;
  /** These three are null until its first turn. `ruleset` is the game that its packs must be for. */
  family: Family | null;
  title: string | null;
  ruleset: string | null;
  rules: string[];
  map?: Kept;
  /** The record, and then its earlier versions. */
  accepted: Accepted[];
  /** What came in and is not yet accepted, oldest first. */
  incoming: Kept[];
  /** What was removed, replaced or refused, newest first. */
  putAside: Kept[];
  drafts: Draft[];
  seals: Seal[];
  /** Why the incoming files may belong to another game. */
  caution?: string;
  /** That they tell a turn which came in before. */
  resent?: string;
  removed?: boolean;
}

export const games = new KeptList<Game>("game-list");
export const liveGames = computed(() => games.items.value.filter((each) => !each.removed));

/** A sample is shown as a game, but is not stored. */
export const sample = signal<Game | undefined>(undefined);
const chosen = keptText("chosen", readText<string>("last-chosen") ?? "", "sessionStorage");
export const game = computed(() => sample.value ?? liveGames.value.find(({ id }) => id === chosen.value));

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);
export const recordOf = (game: Game) => game.accepted[0]?.files ?? [];
export const draftsOf = (game: Game) => game.drafts.filter((draft) => !draft.removed);
export const typedTitle = (game: Game) => (game.family === "written" ? (game.title ?? "Typed log") : null);
export const latest = (id: string) => [sample.value, ...games.items.value].find((each) => each?.id === id)!;
export const suits = (game: Game, ruleset?: string | null) => !game.ruleset || !ruleset || game.ruleset === ruleset;

export function filesOf(game: Game): Kept[] {
  const { accepted, incoming, putAside, seals, map } = game;
  const proofs = seals.map(({ proof }) => proof);
  return [...accepted.flatMap(({ files }) => files), ...incoming, ...putAside, ...proofs, ...(map ? [map] : [])];
}

export function choose(id: string) {
  sample.value = undefined;
  chosen.value = id;
  writeText("last-chosen", id);
}

export const UNNAMED = "New game";

export function blankGame(parts: Partial<Game>): Game {
  const nothing = { rules: [], accepted: [], incoming: [], putAside: [], drafts: [], seals: [] };
  return { id: newId(), name: UNNAMED, family: null, title: null, ruleset: null, ...nothing, ...parts };
}

export function freeGameName(wanted: string) {
  const taken = games.items.value.map(({ name }) => `${name}.`);
  return freeName(`${wanted}.`, taken).slice(0, -1); // the dot keeps a name such as "Mod 3.5" whole
}

export async function addGame(parts: Partial<Game>): Promise<string> {
  const made = blankGame({ ...parts, name: freeGameName(parts.name ?? UNNAMED) });
  await games.change((kept) => (kept.some(({ id }) => id === made.id) ? kept : [made, ...kept]));
  return made.id;
}

export async function change(id: string, changes: (game: Game) => Partial<Game>) {
  const changed = (each: Game) => (each.id === id ? { ...each, ...changes(each) } : each);
  if (sample.value?.id === id) sample.value = changed(sample.value);
  else await games.change((kept) => kept.map(changed));
}

/** The game for a first turn: the chosen one if it has had none, and otherwise a new one. */
export async function gameToBegin(kind: Pick<Game, "family" | "title" | "ruleset">): Promise<string> {
  const open = sample.value ? undefined : game.value;
  const name = freeGameName(kind.title ?? "TripleA game");
  if (!open || open.family || !suits(open, kind.ruleset)) return addGame({ ...kind, name });
  await change(open.id, (each) => ({ ...kind, name: each.name.startsWith(UNNAMED) ? name : each.name }));
  return open.id;
}

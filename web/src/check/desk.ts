/** The files being checked, and their report. */
import { effect, signal } from "@preact/signals";
import type { NamedBytes, Outcome, Sample, Scope } from "../bridge";
import { ask, drop } from "../engine";
import { annotated, freeName, fromSite, isMap, isPack } from "../files";
import { keepPacks, library, underRules } from "../library";
import { complain, notice, say } from "../notices";
import { type Game, type Turn, gameOf, games, isSameFile, isSave, mayBeOneGame, remember } from "./games";

export interface Desk {
  /** Oldest first. */
  turns: Turn[];
  map?: NamedBytes;
  rules: string[];
  scope: Scope;
  /** Whether the next file starts afresh, as after a sample. */
  finished?: boolean;
  /** Whether the rules were chosen for files yet to come, and so outlast those here. */
  rulesStay?: boolean;
}

const EMPTY: Desk = { turns: [], rules: [], scope: {} };

export const desk = signal(EMPTY);
export const outcome = signal<Outcome | null>(null);
/** What is being done with files that have just come in, and then with the desk. */
export const reading = signal("");
export const auditing = signal(false);

export const change = (changes: Partial<Desk>) => void (desk.value = { ...desk.value, ...changes });
export const clear = () => void (desk.value = EMPTY);

let arrivals = Promise.resolve();
let audits = 0;
/** The desk as it was when its save was accepted. Unchanged, it is done with. */
let accepted: Desk | undefined;

/** Drops are taken one after another, so that a quick second one joins the first. */
function inTurn(work: () => Promise<void>) {
  notice.value = null;
  arrivals = arrivals
    .then(work)
    .catch(complain)
    .finally(() => (reading.value = ""));
}

/** Adds files to those of the same game, or starts afresh with them. */
export function add(coming: Promise<NamedBytes>[]) {
  inTurn(async () => {
    const files = await Promise.all(coming);
    const [packs, map] = [files.filter(isPack), files.findLast(isMap)];
    const turns = await examine(files.filter((file) => !isPack(file) && !isMap(file)));
    await Promise.all([games.loaded, packs.length && keepPacks(packs)]);
    const next = turns.length ? await joined(desk.value, turns) : desk.value;
    desk.value = { ...next, map: map ?? next.map, rules: packs.length ? packs.map(({ name }) => name) : next.rules };
  });
}

/** Shows just these files, in this order, with no remembered save. */
export function show(coming: (NamedBytes | Promise<NamedBytes>)[], rules: string[] = []) {
  inTurn(async () => {
    const files = await Promise.all(coming);
    const turns = await examine(files.filter((file) => !isMap(file)));
    desk.value = { ...EMPTY, turns, map: files.find(isMap), rules, finished: true };
  });
}

/** For a post or a mail, which cannot show by itself which game it is of. */
export function addAcceptedSave(game: Game) {
  const { turns, rules, map } = desk.value;
  const others = turns.filter((turn) => !turn.remembered && !isSameFile(turn, game.save));
  const save = renamed(
    game.save,
    freeName(
      game.save.file.name,
      others.map(({ file }) => file.name),
    ),
  );
  change({
    turns: [{ ...save, remembered: true }, ...others],
    rules: rules.length ? rules : game.rules,
    map: map ?? game.map,
  });
}

export const showSample = (sample: Sample) => show(sample.paths.map(fromSite));

export async function accept(save: Turn) {
  const { rules, map } = desk.value;
  await remember({ save, rules, map, accepted: Date.now() });
  accepted = desk.value;
  say("Accepted. Next time, drop only the new save.");
}

async function examine(files: NamedBytes[]): Promise<Turn[]> {
  const turns = [];
  for (const [index, file] of files.entries()) {
    reading.value = `Reading ${file.name}${files.length > 1 ? ` (${index + 1} of ${files.length})` : ""}`;
    turns.push({ file, facts: await ask("examine", { file }) });
  }
  return turns;
}

async function joined(before: Desk, coming: Turn[]): Promise<Desk> {
  const readable = readableOf(before.turns);
  const continues =
    !before.finished && before !== accepted && coming.every((turn) => readable.every((old) => mayBeOneGame(turn, old)));
  const kept = continues ? readable.filter((old) => !coming.some((turn) => replaces(turn, old))) : [];
  const turns = await oldestFirst(namedApart([...kept, ...coming]));
  const afresh = { ...EMPTY, rules: before.rulesStay ? before.rules : [] };
  const { rules, map, scope } = continues || !before.turns.length ? before : afresh;
  return withAcceptedSave({ turns, rules, map, scope });
}

/** Text of no known kind can only be a later turn of a typed log. */
function readableOf(turns: Turn[]): Turn[] {
  const isTyped = turns.some(({ facts }) => facts.family === "written");
  return turns.filter(({ facts }) => facts.family || (isTyped && facts.kind === "text"));
}

/** A mended log takes the place of the one of its name. Saves often share a name, and are all kept. */
const replaces = (turn: Turn, old: Turn) =>
  isSameFile(turn, old) || (turn.file.name === old.file.name && !isSave(old) && old.facts.family !== "vassal");

function namedApart(turns: Turn[]): Turn[] {
  const taken: string[] = [];
  return turns.map((turn) => {
    taken.push(freeName(turn.file.name, taken));
    return renamed(turn, taken.at(-1)!);
  });
}

const renamed = (turn: Turn, name: string): Turn => ({ ...turn, file: { ...turn.file, name } });

/** The accepted save stays first whatever the others claim of their age, since they are judged against it. */
async function oldestFirst(turns: Turn[]): Promise<Turn[]> {
  const fresh = turns.filter((turn) => !turn.remembered);
  const names = await ask("order", { names: fresh.map(({ file }) => file.name), facts: fresh.map((t) => t.facts) });
  const sorted = names.map((name) => fresh.find(({ file }) => file.name === name)!);
  return [...turns.filter((turn) => turn.remembered), ...sorted];
}

/** A lone save is checked against its game's accepted one, under the same rules and map. */
function withAcceptedSave(next: Desk): Desk {
  const saves = next.turns.filter(isSave);
  const game = saves[0] && gameOf(saves[0]);
  if (!game) return next;
  const terms = { rules: next.rules.length ? next.rules : game.rules, map: next.map ?? game.map };
  if (saves.length > 1 || isSameFile(saves[0]!, game.save)) return { ...next, ...terms };
  const { name } = game.save.file;
  const clashes = next.turns.some(({ file }) => file.name === name);
  const earlier = { ...renamed(game.save, clashes ? annotated(name, "accepted") : name), remembered: true };
  return { ...next, ...terms, turns: [earlier, ...next.turns] };
}

export async function audit() {
  const { turns, map, rules, scope } = desk.value;
  const request = { files: turns.map(({ file }) => file), map, ...underRules(rules), ...scope };
  outcome.value = null;
  auditing.value = turns.length > 0;
  if (!turns.length) return drop("check");
  const mine = ++audits;
  try {
    outcome.value = await ask("audit", { ...request, formats: ["html", "markdown", "bbcode", "json"] }, "check");
  } catch (error) {
    complain(error);
  }
  if (mine === audits) auditing.value = false;
}

library.loaded.then(() => effect(() => void audit()));

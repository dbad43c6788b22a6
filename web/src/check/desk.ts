/** The files being checked, and the ways in which they come and go. */
import { signal } from "@preact/signals";
import type { NamedBytes, Sample, Scope } from "../bridge";
import { ask } from "../engine";
import { fromSite, fromText, isMap, isPack } from "../files";
import { keepPacks } from "../library";
import { complain, notice } from "../notices";
import { type Game, gameOf, remember } from "./games";
import { type Turn, belongTogether, gathered, isSameFile, isSave, withEarlierSave } from "./turns";

export interface Desk {
  /** Oldest first. */
  turns: Turn[];
  map?: NamedBytes;
  rules: string[];
  scope: Scope;
}

const EMPTY: Desk = { turns: [], rules: [], scope: {} };

export const desk = signal(EMPTY);
/** How many drops have yet to reach the desk, and which of their files is being read. */
export const arriving = signal(0);
export const reading = signal("");

let arrivals = Promise.resolve();
let posts = 0;
/** Whether the next file starts afresh, as after a sample or an accepted save. */
let finished = false;
/** Whether the rules were chosen for files yet to come, and so outlast those here. */
let rulesStay = false;

export function change(changes: Partial<Desk>) {
  desk.value = { ...desk.value, ...changes };
}

export function clear() {
  desk.value = EMPTY;
}

export function chooseRulesForNextFiles(rules: string[]) {
  rulesStay = true;
  change({ rules });
}

/** Adds files to those of the same game, or starts afresh with them. */
export function add(coming: Promise<NamedBytes>[]) {
  arrive(coming, async (files) => {
    const packs = files.filter(isPack);
    const turns = await examine(files.filter((file) => !isPack(file) && !isMap(file)));
    if (packs.length) await keepPacks(packs);
    if (packs.length && finished) rulesStay = true;
    const next = turns.length ? await joined(turns) : desk.value;
    const rules = packs.length ? packs.map(({ name }) => name) : next.rules;
    desk.value = { ...next, rules, map: files.findLast(isMap) ?? next.map };
  });
}

export function addPost(text: string) {
  add([Promise.resolve(fromText(`pasted post ${++posts}`, text))]);
}

/** Shows just these files, in this order, with no remembered save. */
export function show(coming: (NamedBytes | Promise<NamedBytes>)[], rules: string[] = []) {
  arrive(coming, async (files) => {
    const turns = await examine(files.filter((file) => !isMap(file)));
    desk.value = { ...EMPTY, turns, map: files.find(isMap), rules };
    finished = true;
    rulesStay = false;
  });
}

export function showSample(sample: Sample) {
  show(sample.paths.map(fromSite));
}

/** For a post or a mail, which cannot show by itself which game it is of. */
export function checkAgainst(game: Game) {
  const others = desk.value.turns.filter((turn) => !turn.remembered);
  desk.value = { ...underTermsOf(game, desk.value), turns: withEarlierSave(game.save, others) };
}

export async function accept(save: Turn) {
  const { rules, map } = desk.value;
  finished = true;
  await remember({ save, rules, map, accepted: Date.now() });
}

/** Drops are taken one after another, so that a quick second one joins the first. */
function arrive(coming: (NamedBytes | Promise<NamedBytes>)[], take: (files: NamedBytes[]) => Promise<void>) {
  notice.value = null;
  arriving.value++;
  arrivals = arrivals
    .then(() => Promise.all(coming))
    .then(take)
    .catch(complain)
    .finally(() => {
      reading.value = "";
      arriving.value--;
    });
}

async function examine(files: NamedBytes[]): Promise<Turn[]> {
  const turns = [];
  for (const [index, file] of files.entries()) {
    reading.value = files.length > 1 ? `${file.name} (${index + 1} of ${files.length})` : file.name;
    turns.push({ file, facts: await ask("examine", { file }) });
  }
  return turns;
}

async function joined(coming: Turn[]): Promise<Desk> {
  const start = whatStays(desk.value, coming);
  const turns = await gathered(start.turns, coming);
  finished = rulesStay = false;
  return withAcceptedSave({ ...start, turns });
}

function whatStays(before: Desk, coming: Turn[]): Desk {
  if (!before.turns.length) return { ...before, scope: {} };
  if (!finished && belongTogether(before.turns, coming)) return before;
  return { ...EMPTY, rules: rulesStay ? before.rules : [] };
}

/** A lone save is checked against its game's accepted one. */
function withAcceptedSave(next: Desk): Desk {
  const [save, another] = next.turns.filter(isSave);
  const game = save && gameOf(save);
  if (!game) return next;
  const isLone = !another && !isSameFile(save, game.save);
  return { ...underTermsOf(game, next), turns: isLone ? withEarlierSave(game.save, next.turns) : next.turns };
}

function underTermsOf(game: Game, next: Desk): Desk {
  return { ...next, rules: next.rules.length ? next.rules : game.rules, map: next.map ?? game.map };
}

/** The typed logs that the player is working on. Starting another never overwrites one. */
import { computed } from "@preact/signals";
import type { NamedBytes } from "../bridge";
import { oldestFirst } from "../check/turns";
import { ask } from "../engine";
import { freeName, fromText } from "../files";
import { underRules } from "../library";
import { keptText } from "../storage";

export interface Log {
  name: string;
  text: string;
}

export interface Draft {
  title: string;
  /** One game's, oldest first. */
  logs: Log[];
  open: number;
  rules: string[];
}

export class NotALog extends Error {}

/** The one in the editor comes first. */
export const drafts = keptText<Draft[]>("drafts", []);
export const draft = computed(() => drafts.value[0]);

export const openLogOf = ({ logs, open }: Draft) => logs[open]!;
export const filesOf = ({ logs }: Draft) => logs.map(({ name, text }) => fromText(name, text));
export const requestFor = (draft: Draft) => ({ files: filesOf(draft), ...underRules(draft.rules) });

export function change(changes: Partial<Draft>, title = draft.value?.title) {
  drafts.value = drafts.value.map((each) => (each.title === title ? { ...each, ...changes } : each));
}

export function write(text: string) {
  const { logs, open } = draft.value!;
  change({ logs: logs.map((log, index) => (index === open ? { ...log, text } : log)) });
}

export function switchTo(title: string) {
  drafts.value = drafts.value.toSorted((one, other) => Number(other.title === title) - Number(one.title === title));
}

export function deleteOpenLog() {
  const { logs, open } = draft.value!;
  if (logs.length > 1) change({ logs: logs.toSpliced(open, 1), open: logs.length - 2 });
  else drafts.value = drafts.value.slice(1);
}

export async function startGame({ id, name }: { id: string; name: string }) {
  begin(name, [{ name: "turn-01.turn", text: await ask("firstLog", { game: id }) }], []);
}

export async function startNextTurn() {
  const { title } = draft.value!;
  const text = await ask("nextLog", requestFor(draft.value!), "next");
  const logs = drafts.value.find((each) => each.title === title)?.logs ?? [];
  const taken = logs.map(({ name }) => name);
  const name = freeName(`turn-${String(logs.length + 1).padStart(2, "0")}.turn`, taken);
  change({ logs: [...logs, { name, text }], open: logs.length }, title);
}

export async function openLogs(files: NamedBytes[], rules: string[] = []) {
  const turns = await Promise.all(files.map(async (file) => ({ file, facts: await ask("examine", { file }) })));
  const stranger = turns.find(({ facts }) => !["typed log", "text", "receipt"].includes(facts.kind));
  if (stranger) throw new NotALog(`${stranger.file.name} is no typed log. Give it to “Check a turn” instead.`);
  const logs = [];
  for (const { file } of await oldestFirst(turns)) {
    const text = await ask("text", { file });
    logs.push({ name: file.name, text: text.replace(/\r*\n|\r/g, "\n") });
  }
  begin(turns.find(({ facts }) => facts.title)?.facts.title ?? "Typed log", logs, rules);
}

/** A draft that holds just the same is brought forward instead. */
function begin(game: string, logs: Log[], rules: string[]) {
  const twin = drafts.value.find((each) => JSON.stringify([each.logs, each.rules]) === JSON.stringify([logs, rules]));
  if (twin) return switchTo(twin.title);
  const taken = drafts.value.map(({ title }) => title);
  drafts.value = [{ title: freeName(game, taken), logs, open: logs.length - 1, rules }, ...drafts.value];
}

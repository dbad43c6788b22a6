/** The typed logs that the player is working on. Starting another never overwrites one. */
import { computed } from "@preact/signals";
import type { NamedBytes } from "../bridge";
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

/** The one in the editor comes first. */
export const drafts = keptText<Draft[]>("drafts", []);
export const draft = computed(() => drafts.value[0]);

export const filesOf = ({ logs }: Draft) => logs.map(({ name, text }) => fromText(name, text));
export const requestFor = (draft: Draft) => ({ files: filesOf(draft), ...underRules(draft.rules) });

export function change(changes: Partial<Draft>, title = draft.value?.title) {
  drafts.value = drafts.value.map((each) => (each.title === title ? { ...each, ...changes } : each));
}

export function write(text: string) {
  const { logs, open } = draft.value!;
  change({ logs: logs.with(open, { ...logs[open]!, text }) });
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
  const text = await ask("nextLog", requestFor(draft.value!));
  const { logs } = drafts.value.find((each) => each.title === title)!;
  const taken = logs.map(({ name }) => name);
  const name = freeName(`turn-${String(logs.length + 1).padStart(2, "0")}.turn`, taken);
  change({ logs: [...logs, { name, text }], open: logs.length }, title);
}

export async function openLogs(files: NamedBytes[], rules: string[] = []) {
  const facts = await Promise.all(files.map((file) => ask("examine", { file })));
  const stranger = facts.findIndex(({ kind }) => !["typed log", "text", "receipt"].includes(kind));
  if (stranger >= 0) throw new Error(`${files[stranger]!.name} is no typed log. Give it to “Check a turn” instead.`);
  const logs = [];
  for (const name of await ask("order", { names: files.map(({ name }) => name), facts })) {
    logs.push({ name, text: await ask("text", { file: files.find((file) => file.name === name)! }) });
  }
  begin(facts.find(({ title }) => title)?.title ?? "Typed log", logs, rules);
}

function begin(game: string, logs: Log[], rules: string[]) {
  const taken = drafts.value.map(({ title }) => title);
  const lines = logs.map((log) => ({ ...log, text: log.text.replace(/\r*\n|\r/g, "\n") }));
  drafts.value = [{ title: freeName(game, taken), logs: lines, open: logs.length - 1, rules }, ...drafts.value];
}

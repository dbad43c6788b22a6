/** The one line in which the page says what it did, or could not do. */
import { signal } from "@preact/signals";
import { Dropped } from "./engine";

interface Action {
  label: string;
  run(): unknown;
}

export const notice = signal<{ text: string; isProblem: boolean; action?: Action } | null>(null);

const SHOWN_MS = 6000;

/** With an `action`, it stays until it is dismissed. */
export function say(text: string, action?: Action) {
  const said = { text, isProblem: false, action };
  notice.value = said;
  if (action) return;
  setTimeout(() => {
    if (notice.value === said) notice.value = null;
  }, SHOWN_MS);
}

export function complain(error: unknown) {
  if (error instanceof Dropped) return;
  notice.value = { text: error instanceof Error ? error.message : String(error), isProblem: true };
}

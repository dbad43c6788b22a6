/** The one line in which the page says what it did, or could not do. */
import { signal } from "@preact/signals";
import { Dropped } from "./engine";

export const notice = signal<{ text: string; isProblem: boolean } | null>(null);

const SHOWN_MS = 6000;

export function say(text: string) {
  const said = { text, isProblem: false };
  notice.value = said;
  setTimeout(() => {
    if (notice.value === said) notice.value = null;
  }, SHOWN_MS);
}

export function complain(error: unknown) {
  if (error instanceof Dropped) return;
  notice.value = { text: error instanceof Error ? error.message : String(error), isProblem: true };
}

/** Which view is shown. It is in the address, so that Back and a reload keep it. */
import { signal } from "@preact/signals";

export const VIEWS = { check: "Check a turn", write: "Write a turn", rules: "House rules" };
export type View = keyof typeof VIEWS;

const inAddress = () => (Object.keys(VIEWS) as View[]).find((name) => location.hash === `#${name}`) ?? "check";

export const view = signal(inAddress());
addEventListener("hashchange", () => (view.value = inAddress()));

export function goTo(name: View) {
  location.hash = view.value = name;
  toTop();
}

/** For the eye and the keyboard alike. */
export function toTop() {
  scrollTo(0, 0);
  document.querySelector("main")!.focus({ preventScroll: true });
}

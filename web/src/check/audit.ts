/** The audit of what is on the desk. */
import { effect, signal } from "@preact/signals";
import type { Outcome } from "../bridge";
import { ask, drop } from "../engine";
import { underRules } from "../library";
import { complain } from "../notices";
import { desk } from "./desk";

export const audit = signal<Outcome | "running" | "stopped">("stopped");

let begun = 0;

export async function runAudit() {
  const { turns, map, rules, scope } = desk.value;
  const request = { files: turns.map(({ file }) => file), map, ...underRules(rules), ...scope };
  const number = ++begun;
  audit.value = "running";
  if (!turns.length) return drop("check");
  try {
    audit.value = await ask(
      "audit",
      { ...request, formats: ["screen", "html", "markdown", "bbcode", "json"] },
      "check",
    );
  } catch (error) {
    complain(error);
    if (number === begun) audit.value = "stopped";
  }
}

/** Audits again whenever the desk or the player's packs change. */
export const keepAudited = () => effect(() => void runAudit());

/** What the player has changed in each pack, and the pack file that this makes. */
import { computed, signal } from "@preact/signals";
import type { Field, NamedBytes, Value } from "../bridge";
import { game } from "../games/games";
import { readPack } from "../library";
import { complain, say } from "../notices";
import { keptText } from "../storage";

interface Filled {
  /** With none, the pack keeps its own. */
  name?: string;
  changes: Record<string, Value>;
}

const lastBase = keptText("base", "war-in-russia");
const picked = signal<{ grounds: string; base: string } | undefined>(undefined);
const grounds = computed(() => JSON.stringify([game.value?.id, game.value?.rules]));

/** The chosen game's pack, until the player picks another. */
export const base = computed(() => {
  if (picked.value?.grounds === grounds.value) return picked.value.base;
  const { rules = [], ruleset, title } = game.value ?? {};
  const typed = CONTENTS.games.find(({ name }) => name === title)?.id;
  const usual = CONTENTS.packs.find(({ id }) => id === typed) ?? CONTENTS.packs.find(({ id }) => id === ruleset);
  return rules.at(-1) ?? usual?.id ?? lastBase.value;
});

export function pick(base: string) {
  picked.value = { grounds: grounds.value, base };
  lastBase.value = base;
}

const forms = keptText<Record<string, Filled>>("forms", {});
export const filled = computed(() => forms.value[base.value] ?? { changes: {} });

export async function openPacks(coming: Promise<NamedBytes>[]) {
  try {
    const files = await Promise.all(coming);
    for (const file of files) pick((await readPack(file, files)).name);
  } catch (error) {
    complain(error);
  }
}

/** Once its changes are in a pack. */
export function clearForm(of: string) {
  const { [of]: _, ...others } = forms.value;
  forms.value = others;
}

export function reset() {
  const [of, before] = [base.value, filled.value];
  clearForm(of);
  say("Your changes are undone.", {
    label: "Bring them back",
    run: () => (forms.value = { ...forms.value, [of]: before }),
  });
}

export function fill(parts: Partial<Filled>) {
  forms.value = { ...forms.value, [base.value]: { ...filled.value, ...parts } };
}

export const valueOf = (field: Field) => filled.value.changes[field.key] ?? field.value;
export const isChanged = (field: Field) => field.key in filled.value.changes;

export function setValue(field: Field, value: Value) {
  const { [field.key]: _, ...others } = filled.value.changes;
  const comparable = (each: Value) => String(Array.isArray(each) ? each.toSorted() : each);
  fill({ changes: comparable(value) === comparable(field.value) ? others : { ...others, [field.key]: value } });
}

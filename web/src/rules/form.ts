/** What the player has changed in each pack, and the pack file that this makes. */
import { computed } from "@preact/signals";
import type { Field, NamedBytes, Value } from "../bridge";
import { isPack } from "../files";
import { keepPacks } from "../library";
import { complain } from "../notices";
import { keptText } from "../storage";

interface Filled {
  name: string;
  changes: Record<string, Value>;
}

export const base = keptText("base", "war-in-russia");
const forms = keptText<Record<string, Filled>>("forms", {});
export const filled = computed(() => forms.value[base.value] ?? { name: "Our house rules", changes: {} });

export const fileName = computed(() => {
  const stem =
    filled.value.name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "house-rules";
  // A pack cannot extend itself.
  return `${stem}.toml` === base.value ? `${stem}-changed.toml` : `${stem}.toml`;
});

export async function openPacks(coming: Promise<NamedBytes>[]) {
  try {
    const files = await Promise.all(coming);
    const stranger = files.find((file) => !isPack(file));
    if (stranger) throw new Error(`${stranger.name} is no pack: a pack's name ends in .toml`);
    await keepPacks(files);
    base.value = files.at(-1)?.name ?? base.value;
  } catch (error) {
    complain(error);
  }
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

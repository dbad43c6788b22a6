/** The player's own pack files. None is ever replaced by another, and each keeps its earlier texts. */
import { computed } from "@preact/signals";
import type { NamedBytes } from "./bridge";
import { ask } from "./engine";
import { freeName, fromText, toText } from "./files";
import { KeptList } from "./storage";

export interface OwnPack extends NamedBytes {
  /** Newest first. */
  earlier?: Uint8Array[];
  /** It is no longer offered, but still serves the games that are played under it. */
  removed?: boolean;
}

export const library = new KeptList<OwnPack>("packs");
export const packFiles = computed(() => library.items.value.map(({ name, data }) => ({ name, data })));
export const ownPack = (name: string) => library.items.value.find((pack) => pack.name === name);

const changePack = (name: string, changes: (pack: OwnPack) => Partial<OwnPack>) =>
  library.change((kept) => kept.map((pack) => (pack.name === name ? { ...pack, ...changes(pack) } : pack)));

/** Returns the name under which it is kept: that of its twin, if there is one. */
export async function addPack(wanted: string, text: string): Promise<string> {
  const twin = library.items.value.find(({ data }) => toText(data) === text);
  const taken = library.items.value.map(({ name }) => name);
  // Notepad adds an ending of its own.
  const name = twin?.name ?? freeName(`${wanted.replace(/(\.toml)?(\.txt)?$/i, "")}.toml`, taken);
  await (twin ? setRemoved(name, false) : library.change((kept) => [...kept, fromText(name, text)]));
  return name;
}

/** Packs that came together may extend one another. One that cannot be used is refused. */
export async function readPack(file: NamedBytes, together: NamedBytes[]) {
  const { text, game } = await ask("readPack", { file, packs: [...packFiles.value, ...together] });
  return { name: await addPack(file.name, text), game };
}

export function revisePack(name: string, text: string) {
  const { data } = fromText(name, text);
  return changePack(name, (pack) =>
    toText(pack.data) === text ? {} : { data, earlier: [pack.data, ...(pack.earlier ?? [])] },
  );
}

export const setRemoved = (name: string, removed: boolean) => changePack(name, () => ({ removed }));

/** The player's own pack files. */
import type { NamedBytes } from "./bridge";
import { KeptList } from "./storage";

export const library = new KeptList<NamedBytes>("packs");

export const keepPacks = (packs: NamedBytes[]) =>
  library.change((kept) => [...kept.filter(({ name }) => !packs.some((pack) => pack.name === name)), ...packs]);

export const forgetPack = (name: string) => library.change((kept) => kept.filter((pack) => pack.name !== name));

/** The part of a request that says which rules apply. With none named, the game's or the log's own do. */
export const underRules = (rules: string[]) => ({ rules, packs: library.items.value });

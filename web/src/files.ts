/** Files coming into the page, and text going out of it. */
import type { NamedBytes, Packed } from "./bridge";

const MOST_MEGABYTES = 512;

export const baseName = (path: string) => path.split("/").at(-1)!;
export const fromText = (name: string, text: string): NamedBytes => ({ name, data: new TextEncoder().encode(text) });

export const toText = (data: Uint8Array) => new TextDecoder().decode(data);
export const unpacked = ({ name, base64 }: Packed): NamedBytes => ({
  name,
  data: Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
});

/** `Ann v Bo!` as `ann-v-bo`. */
export const slug = (words: string) =>
  words
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60) ?? "";

export async function fromDisk(file: File): Promise<NamedBytes> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name}: the file is larger than the limit of ${MOST_MEGABYTES} MB`);
  }
  // A file dropped on the report belongs to its frame, which is taken away before the frame's own read would end.
  const buffer = await new Blob([file]).arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be opened. If it is a folder, open it and drop the files inside.`);
  });
  return { name: file.name, data: new Uint8Array(buffer), modified: file.lastModified / 1000 };
}

export async function fromSite(path: string): Promise<NamedBytes> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The sample ${path} could not be fetched.`);
  return { name: baseName(path), data: new Uint8Array(await response.arrayBuffer()) };
}

/** `game.tsvg`, or if that is taken `game (2).tsvg`. */
export function freeName(name: string, taken: string[]): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = annotated(name, number);
  return free;
}

export const annotated = (name: string, note: string | number) => name.replace(/(\.[^.]*)?$/, ` (${note})$1`);

export function download(name: string, content: string | Uint8Array) {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

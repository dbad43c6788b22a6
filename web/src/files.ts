/** Files coming into the page, and text going out of it. */
import type { NamedBytes } from "./bridge";

const MOST_MEGABYTES = 512;

export const isPack = (file: NamedBytes) => /\.toml$/i.test(file.name);
export const isMap = (file: NamedBytes) => /\.(xml|zip)$/i.test(file.name);
export const baseName = (path: string) => path.split("/").at(-1)!;
export const fromText = (name: string, text: string): NamedBytes => ({ name, data: new TextEncoder().encode(text) });

export async function fromDisk(file: File): Promise<NamedBytes> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name}: the file is larger than the limit of ${MOST_MEGABYTES} MB`);
  }
  // A file dropped on the report belongs to its frame, which is taken away before the frame's own read would end.
  const buffer = await new Blob([file]).arrayBuffer().catch(() => {
    throw new Error(`${file.name} cannot be opened. If it is a folder, open it and drop the files inside.`);
  });
  // Notepad adds an ending of its own.
  const name = file.name.replace(/(\.toml)\.txt$/i, "$1");
  return { name, data: new Uint8Array(buffer), modified: file.lastModified / 1000 };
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

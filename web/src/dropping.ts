/** Files dropped or pasted anywhere on the page, and which view gets them. */
import { signal } from "@preact/signals";
import type { NamedBytes } from "./bridge";
import { add, addPost } from "./check/desk";
import { fromDisk, isPack } from "./files";
import { complain } from "./notices";
import { openPacks } from "./rules/form";
import { goTo, toTop, view } from "./views";
import { NotALog, openLogs } from "./write/drafts";

export const dragging = signal(false);

export function receiveFilesIn(target: Document) {
  onFileDrag(target, "dragenter", () => (dragging.value = true));
  onFileDrag(target, "dragover", () => (dragging.value = true));
  onFileDrag(target, "dragleave", (event) => (dragging.value = event.relatedTarget !== null));
  onFileDrag(target, "drop", (event) => {
    dragging.value = false;
    take([...event.dataTransfer!.files]);
  });
  target.addEventListener("paste", paste);
}

/** Listens before the editor can, which would pour a dropped file into the draft. */
function onFileDrag(
  target: Document,
  type: `drag${"enter" | "over" | "leave"}` | "drop",
  handle: (event: DragEvent) => void,
) {
  function listener(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    handle(event);
  }
  target.addEventListener(type, listener, { capture: true });
}

function paste({ clipboardData, target }: ClipboardEvent) {
  if (view.value !== "check" || !clipboardData || (target as Element).closest("input, textarea")) return;
  const text = clipboardData.getData("text/plain");
  if (clipboardData.files.length) {
    take([...clipboardData.files]);
  } else if (text.trim()) {
    addPost(text);
    toTop();
  }
}

/** The editor takes typed logs and the form takes packs. All else is for checking. */
async function take(files: File[]) {
  const coming = files.map(fromDisk);
  try {
    if (view.value === "write") await openLogs(await Promise.all(coming));
    else if (view.value === "rules" && (await Promise.all(coming)).every(isPack)) await openPacks(coming);
    else check(coming);
  } catch (error) {
    if (error instanceof NotALog) check(coming);
    else complain(error);
  }
}

function check(coming: Promise<NamedBytes>[]) {
  add(coming);
  goTo("check");
}

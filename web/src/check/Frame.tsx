import { useEffect, useMemo } from "preact/hooks";
import type { Mark, Outcome } from "../bridge";
import { receiveFilesIn } from "../dropping";
import { copy } from "../parts";

/** The report, with the whole log. No script may run in the frame; the page reaches in to fit it and to add buttons. */
export function Frame({ outcome: { reports, marks } }: { outcome: Outcome }) {
  const address = useMemo(() => URL.createObjectURL(new Blob([reports.screen], { type: "text/html" })), [reports]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <iframe
      key={address}
      title="Report"
      sandbox="allow-same-origin"
      src={address}
      onLoad={(event) => fit(event.currentTarget, marks)}
    />
  );
}

function fit(frame: HTMLIFrameElement, marks: Mark[]) {
  const report = frame.contentDocument;
  if (!report) return;
  report.querySelector("header")?.remove(); // the verdict already stands above
  for (const card of report.querySelectorAll<HTMLElement>("[data-number]")) {
    card.prepend(copyButton(report, marks[Number(card.dataset.number)]!));
  }
  new ResizeObserver(() => (frame.style.height = `${report.body.offsetHeight + 1}px`)).observe(report.body);
  receiveFilesIn(report); // a frame's events do not reach the page
}

function copyButton(report: Document, { markdown }: Mark) {
  const button = Object.assign(report.createElement("button"), {
    textContent: "Copy",
    title: "Copy this finding alone",
  });
  button.style.cssText =
    "float: right; margin: 0 0 .3rem .5rem; padding: .2rem .6rem; font: inherit; font-size: .8rem; cursor: pointer";
  button.addEventListener("click", async () => (await copy(markdown)) && (button.textContent = "✓ Copied"));
  return button;
}

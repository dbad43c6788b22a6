import { useEffect, useMemo } from "preact/hooks";
import { receiveFilesIn } from "../dropping";

/** The report, with the whole log. No script may run in the frame; the page reaches in only to fit it. */
export function Frame({ html }: { html: string }) {
  const address = useMemo(() => URL.createObjectURL(new Blob([html], { type: "text/html" })), [html]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <iframe title="Report" sandbox="allow-same-origin" src={address} onLoad={(event) => fit(event.currentTarget)} />
  );
}

function fit(frame: HTMLIFrameElement) {
  const report = frame.contentDocument;
  if (!report) return;
  report.querySelector("header")?.remove(); // the verdict already stands above
  new ResizeObserver(() => (frame.style.height = `${report.body.offsetHeight + 1}px`)).observe(report.body);
  receiveFilesIn(report); // a frame's events do not reach the page
}

import type { ComponentChildren } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Outcome } from "../bridge";
import { state, stop } from "../engine";
import { copy, download } from "../files";
import { complain } from "../notices";
import { goTo } from "../views";
import { openLogs } from "../write/drafts";
import { accept, audit, auditing, desk, outcome, reading } from "./desk";
import { gameOf, games, isSameFile, isSave } from "./games";

export function Report({ files }: { files: ComponentChildren }) {
  const result = reading.value ? null : outcome.value;
  return (
    <>
      <section class={`verdict ${result?.tone ?? ""}`} aria-label="Verdict">
        <div role="status">{result ? <h2>{result.verdict}</h2> : <Progress />}</div>
        {result?.read && <LoneSave />}
        {result && <Actions result={result} />}
      </section>
      {desk.value.turns.length > 0 && files}
      {result && <Frame key={result.reports.html} html={result.reports.html!} />}
    </>
  );
}

function Progress() {
  if (!reading.value && !auditing.value) {
    return (
      <div class="row">
        <p class="about">Not audited: the audit was stopped.</p>
        <button onClick={audit}>Audit again</button>
      </div>
    );
  }
  const started = state.value.kind === "ready";
  return (
    <div class="row">
      <p class="about">{started ? reading.value || "Auditing" : "Waiting for the auditor to start"}…</p>
      {started && <button onClick={stop}>Stop</button>}
      <progress aria-label="Audit" />
    </div>
  );
}

/** A clean verdict must not pass for a comparison that was never made. */
function LoneSave() {
  const [save, another] = desk.value.turns.filter(isSave);
  if (!save || another || gameOf(save)) return null;
  const { title } = save.facts;
  return games.items.value.some((game) => game.save.facts.title === title) ? (
    <p class="ruling caution">
      This save does not continue any game of {title} that you have accepted, so it was compared with none. Unless it
      starts a new game, ask its sender why.
    </p>
  ) : (
    <p>There is no earlier save to compare this one with. Add it, or accept this one to have the next compared.</p>
  );
}

function Actions({ result }: { result: Outcome }) {
  const { turns, rules } = desk.value;
  const { html, markdown, bbcode, json } = result.reports;
  const name = `${turns.at(-1)?.file.name.replace(/\.\w+$/, "")}-audit`;
  const isTyped = turns[0]?.facts.kind === "typed log" && turns.every(({ facts }) => facts.kind !== "unreadable");
  const edit = () =>
    openLogs(
      turns.map(({ file }) => file),
      rules,
    ).then(() => goTo("write"), complain);
  return (
    <div class="row">
      {result.read && <Acceptance doubtful={result.tone === "violation" || result.tone === "error"} />}
      {isTyped && <button onClick={edit}>Open in the editor</button>}
      <button onClick={() => copy(markdown!, "the report as Markdown")}>Copy as Markdown</button>
      <button onClick={() => copy(bbcode!, "the report as BBCode")}>Copy as BBCode</button>
      <button onClick={() => download(`${name}.html`, html!)}>Download report</button>
      <button onClick={() => download(`${name}.json`, json!)}>Download JSON</button>
    </div>
  );
}

function Acceptance({ doubtful }: { doubtful: boolean }) {
  const save = desk.value.turns.findLast(isSave);
  if (!save || save.remembered) return null;
  const game = gameOf(save);
  if (game && isSameFile(game.save, save)) return <span class="accepted">✓ Accepted</span>;
  return (
    <button class={doubtful ? "" : "primary"} onClick={() => accept(save)}>
      Accept {save.file.name}
      {doubtful && " anyway"}
    </button>
  );
}

/** The report as it is downloaded. No script may run in the frame; the page reaches in only to fit it. */
function Frame({ html }: { html: string }) {
  const address = useMemo(() => URL.createObjectURL(new Blob([html], { type: "text/html" })), [html]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  function fit(frame: HTMLIFrameElement) {
    const { body } = frame.contentDocument!;
    body.querySelector("header")?.remove(); // the verdict already stands above
    new ResizeObserver(() => (frame.style.height = `${body.offsetHeight + 2}px`)).observe(body);
  }
  return (
    <iframe title="Report" sandbox="allow-same-origin" src={address} onLoad={(event) => fit(event.currentTarget)} />
  );
}

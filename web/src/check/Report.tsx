import type { Outcome } from "../bridge";
import { state, stop } from "../engine";
import { download } from "../files";
import { complain } from "../notices";
import { CopyButton } from "../parts";
import { goTo } from "../views";
import { dotted, sentence } from "../words";
import { openLogs } from "../write/drafts";
import { audit, runAudit } from "./audit";
import { accept, arriving, desk, reading } from "./desk";
import { Files } from "./Files";
import { Frame } from "./Frame";
import { gameOf, games } from "./games";
import { OptionsInPage } from "./OptionsInPage";
import { isSameFile, isSave } from "./turns";

export function Report() {
  // The last verdict goes as soon as a file is dropped, lest it be taken for that file's.
  const status = arriving.value ? "running" : audit.value;
  const outcome = typeof status === "object" ? status : undefined;
  return (
    <>
      <section class={`verdict ${outcome?.tone ?? ""}`} aria-label="Verdict">
        <div role="status">
          {status === "running" && <Progress />}
          {status === "stopped" && <Stopped />}
          {outcome && <Verdict outcome={outcome} />}
        </div>
        {outcome && <Actions outcome={outcome} />}
      </section>
      {desk.value.turns.length > 0 && <Files />}
      {outcome?.read && <Frame key={outcome.reports.screen} html={outcome.reports.screen} />}
      {outcome && <OptionsInPage outcome={outcome} />}
    </>
  );
}

function Progress() {
  const started = state.value.kind === "ready";
  const work = reading.value ? `Reading ${reading.value}` : "Auditing";
  return (
    <div class="row">
      <p class="about">{started ? work : "Waiting for the auditor to start"}…</p>
      {started && <button onClick={stop}>Stop</button>}
      <progress aria-label="Audit" />
    </div>
  );
}

function Stopped() {
  return (
    <div class="row">
      <p class="about">Not audited: the audit was stopped.</p>
      <button onClick={runAudit}>Audit again</button>
    </div>
  );
}

function Verdict({ outcome }: { outcome: Outcome }) {
  return (
    <>
      <h2>{outcome.headline}</h2>
      {outcome.detail && <p>{outcome.detail}</p>}
      {outcome.read ? <LoneSave /> : <Causes outcome={outcome} />}
    </>
  );
}

/** Of an input that could not be read, these are all that there is to tell. */
function Causes({ outcome }: { outcome: Outcome }) {
  return outcome.marks.map((mark) => (
    <div>
      <strong>{dotted(mark.file, mark.line && `line ${mark.line}`, mark.message)}</strong>
      {mark.notes.map((note) => (
        <p>{sentence(note)}</p>
      ))}
    </div>
  ));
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

function Actions({ outcome }: { outcome: Outcome }) {
  const { turns, rules } = desk.value;
  const { html, markdown, bbcode, json } = outcome.reports;
  const files = turns.map(({ file }) => file);
  const name = `${files.at(-1)?.name.replace(/\.\w+$/, "")}-audit`;
  const isTyped = turns[0]?.facts.kind === "typed log" && turns.every(({ facts }) => facts.kind !== "unreadable");
  const edit = () => openLogs(files, rules).then(() => goTo("write"), complain);
  return (
    <div class="row">
      {outcome.read && <Acceptance doubtful={outcome.tone === "violation" || outcome.tone === "error"} />}
      {isTyped && <button onClick={edit}>Open in the editor</button>}
      <CopyButton text={markdown} title="As Markdown, which the TripleA and Axis & Allies forums take">
        Copy for a forum
      </CopyButton>
      <CopyButton text={bbcode} title="For forums that write bold as [b]…[/b]">
        Copy as BBCode
      </CopyButton>
      <button onClick={() => download(`${name}.html`, html)}>Download report</button>
      <button class="quiet" onClick={() => download(`${name}.json`, json)}>
        Download JSON
      </button>
    </div>
  );
}

function Acceptance({ doubtful }: { doubtful: boolean }) {
  const { turns, scope } = desk.value;
  const save = turns.findLast(isSave);
  // An accepted save is never audited again, so a report on a part of it is no ground for accepting it.
  const isNarrowed = scope.turn !== undefined || scope.territory !== undefined;
  if (!save || save.remembered || isNarrowed) return null;
  const game = gameOf(save);
  if (game && isSameFile(game.save, save)) {
    return (
      <span class="accepted" role="status">
        ✓ Accepted. Next time, drop only the new save.
      </span>
    );
  }
  return (
    <button
      class={doubtful ? "" : "primary"}
      title="Keep this save in your browser, to check the game's next one against it"
      onClick={() => accept(save)}
    >
      Accept {save.file.name}
      {doubtful && " anyway"}
    </button>
  );
}

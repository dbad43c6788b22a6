import type { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Mark, NamedBytes, Outcome } from "../bridge";
import { show } from "../check/desk";
import { ask, drop } from "../engine";
import { copy, download } from "../files";
import { library } from "../library";
import { complain } from "../notices";
import { FileButton, RulesChoice, sentence } from "../parts";
import { goTo, toTop } from "../views";
import * as drafts from "./drafts";
import { createEditor, goToMark, showMarks } from "./editor";

const TYPING_PAUSE_MS = 350;
const MOST_LISTED = 200;

const open = (files: Promise<NamedBytes>[]) => Promise.all(files).then(drafts.openLogs).catch(complain);

export function Write() {
  const draft = drafts.draft.value;
  const starters = (
    <div class="row">
      {CONTENTS.games.map((game) => (
        <button onClick={() => drafts.startGame(game).then(toTop, complain)}>{game.name}</button>
      ))}
      <FileButton onFiles={open}>Open your logs…</FileButton>
    </div>
  );
  if (!draft) {
    return (
      <section class="intake">
        <h2>Check your turn as you type it</h2>
        <p>Choose a game to start its first log, or open the logs so far and go on to the next turn.</p>
        {starters}
        <p class="soft">Drafts are kept in this browser.</p>
      </section>
    );
  }
  return (
    <>
      <Toolbar draft={draft} />
      <Workspace key={draft.title} draft={draft} />
      <section>
        <h2>Start another game</h2>
        <p class="soft">This one stays among your drafts, which are kept in this browser.</p>
        {starters}
      </section>
    </>
  );
}

function Toolbar({ draft }: { draft: drafts.Draft }) {
  const log = draft.logs[draft.open]!;
  return (
    <div class="toolbar">
      <label class="field">
        <span>Draft</span>
        <select value={draft.title} onChange={({ currentTarget }) => drafts.switchTo(currentTarget.value)}>
          {drafts.drafts.value.map(({ title }) => (
            <option key={title} value={title}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>Log</span>
        <select
          value={draft.open}
          onChange={({ currentTarget }) => drafts.change({ open: Number(currentTarget.value) })}
        >
          {draft.logs.map(({ name }, index) => (
            <option value={index}>{name}</option>
          ))}
        </select>
      </label>
      <RulesChoice rules={draft.rules} onChange={(rules) => drafts.change({ rules })} />
      <div class="row">
        <button class="primary" onClick={() => drafts.startNextTurn().catch(complain)}>
          Next turn
        </button>
        <button onClick={() => copy(log.text, log.name)}>Copy</button>
        <button onClick={() => download(log.name, log.text)}>Download</button>
        <button onClick={() => confirm(`Delete ${log.name} from this browser?`) && drafts.deleteOpenLog()}>
          Delete
        </button>
      </div>
    </div>
  );
}

/** The last audit of the draft, and whether the draft has changed since. */
function useAudit(draft: drafts.Draft) {
  const [audited, setAudited] = useState<{ outcome: Outcome; logs: drafts.Log[]; rules: string[] }>();
  const { logs, rules } = draft;
  useEffect(() => {
    const timer = setTimeout(async () => {
      await library.loaded;
      const request = { ...drafts.requestFor(draft), formats: [] };
      ask("audit", request, "draft").then((outcome) => setAudited({ outcome, logs, rules }), complain);
    }, TYPING_PAUSE_MS);
    return () => (clearTimeout(timer), drop("draft"));
  }, [logs, rules, library.items.value]);
  return { outcome: audited?.outcome, stale: audited?.logs !== logs || audited.rules !== rules };
}

function Workspace({ draft }: { draft: drafts.Draft }) {
  const log = draft.logs[draft.open]!;
  const { outcome, stale } = useAudit(draft);
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const [sought, seek] = useState<{ mark: Mark }>();

  useLayoutEffect(() => {
    const created = (editor.current = createEditor(holder.current!, log.text, drafts.write));
    return () => created.destroy();
  }, [log.name]);
  useLayoutEffect(() => {
    // Another tab may have changed the text.
    const [{ doc }, { logs, open }] = [editor.current!.state, drafts.draft.value!];
    const insert = logs[open]!.text;
    if (doc.toString() !== insert) editor.current!.dispatch({ changes: { from: 0, to: doc.length, insert } });
  }, [log.text]);
  useLayoutEffect(() => {
    const here = outcome?.marks.filter((mark) => mark.file === log.name && mark.line);
    if (here && !stale) showMarks(editor.current!, here);
  }, [outcome, log.name]);
  useLayoutEffect(() => sought && goToMark(editor.current!, sought.mark), [sought]);

  function visit(mark: Mark) {
    const open = draft.logs.findIndex(({ name }) => name === mark.file);
    if (open < 0) return;
    drafts.change({ open });
    seek({ mark });
  }
  const marks = outcome?.marks.toSorted((a, b) => Number(b.file === log.name) - Number(a.file === log.name)) ?? [];
  return (
    <div class="workspace">
      <div class="editor" ref={holder} />
      <section class="findings" aria-label="Findings" aria-busy={stale}>
        <div class={`verdict ${outcome?.tone ?? ""}`}>
          <h2 aria-live="polite">{outcome?.verdict ?? "Auditing…"}</h2>
          <button onClick={() => (show(drafts.filesOf(draft), draft.rules), goTo("check"))}>Full report</button>
        </div>
        <ol>
          {marks.slice(0, MOST_LISTED).map((mark) => (
            <Finding mark={mark} elsewhere={mark.file !== log.name} onClick={() => visit(mark)} />
          ))}
          {marks.length > MOST_LISTED && <li class="soft">The full report has the rest.</li>}
        </ol>
      </section>
    </div>
  );
}

function Finding({ mark, elsewhere, onClick }: { mark: Mark; elsewhere: boolean; onClick(): void }) {
  const place = [elsewhere && mark.file, mark.line && `line ${mark.line}`, mark.rule];
  return (
    <li>
      <button class={`finding ${mark.verdict}`} onClick={onClick}>
        <small>
          <span class="badge">{mark.verdict}</span> {place.filter(Boolean).join(" · ")}
        </small>
        <strong>{mark.message}</strong>
        {mark.notes.map((note) => (
          <small>{sentence(note)}</small>
        ))}
      </button>
    </li>
  );
}

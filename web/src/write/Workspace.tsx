import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Mark, Outcome } from "../bridge";
import { show } from "../check/desk";
import { ask } from "../engine";
import { library } from "../library";
import { Prose } from "../parts";
import { useAnswer } from "../useAnswer";
import { goTo } from "../views";
import { dotted, sentence } from "../words";
import * as drafts from "./drafts";
import { createEditor, goToMark, setText, showMarks } from "./editor";

const TYPING_PAUSE_MS = 350;
const MOST_LISTED = 200;

/** The editor, and beside it the findings. */
export function Workspace({ draft }: { draft: drafts.Draft }) {
  const log = drafts.openLogOf(draft);
  const {
    answer: outcome,
    refusal,
    stale,
  } = useAnswer(
    () => ask("audit", { ...drafts.requestFor(draft), formats: [] }, "draft"),
    [draft.logs, draft.rules, library.items.value],
    TYPING_PAUSE_MS,
  );
  const [sought, seek] = useState<{ mark: Mark }>();
  const holder = useEditor(log, stale ? undefined : outcome?.marks, sought);

  function visit(mark: Mark) {
    const open = draft.logs.findIndex(({ name }) => name === mark.file);
    if (open < 0) return;
    drafts.change({ open });
    seek({ mark });
  }
  function showReport() {
    show(drafts.filesOf(draft), draft.rules);
    goTo("check");
  }
  return (
    <div class="workspace">
      <div class="editor" ref={holder} />
      <section class="findings" aria-label="Findings" aria-busy={stale}>
        <div class={`verdict ${refusal ? "error" : (outcome?.tone ?? "")}`}>
          <h2 aria-live="polite">{refusal ?? outcome?.headline ?? "Auditing…"}</h2>
          <button onClick={showReport}>Full report</button>
        </div>
        {outcome && <Findings outcome={outcome} openName={log.name} onVisit={visit} />}
      </section>
    </div>
  );
}

/** Keeps an editor in the returned element, in step with the log. While `marks` are unknown, the old ones stay. */
function useEditor(log: drafts.Log, marks: Mark[] | undefined, sought: { mark: Mark } | undefined) {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  useLayoutEffect(() => {
    const created = createEditor(holder.current!, log.text, drafts.write);
    editor.current = created;
    return () => created.destroy();
  }, [log.name]);
  // Another tab may have changed the text. It is read afresh, since `log` may be a keystroke behind.
  useLayoutEffect(() => setText(editor.current!, drafts.openLogOf(drafts.draft.value!).text), [log.text]);
  useLayoutEffect(() => {
    const here = marks?.filter((mark) => mark.file === log.name && mark.line);
    if (here) showMarks(editor.current!, here);
  }, [marks, log.name]);
  useLayoutEffect(() => sought && goToMark(editor.current!, sought.mark), [sought]);
  return holder;
}

function Findings({ outcome, openName, onVisit }: { outcome: Outcome; openName: string; onVisit(mark: Mark): void }) {
  const isHere = (mark: Mark) => mark.file === openName;
  const marks = [...outcome.marks.filter(isHere), ...outcome.marks.filter((mark) => !isHere(mark))];
  return (
    <ol>
      {marks.slice(0, MOST_LISTED).map((mark) => (
        <li>
          <button class={`finding ${mark.verdict}`} onClick={() => onVisit(mark)}>
            <small>
              <span class="badge">{mark.verdict}</span>{" "}
              {dotted(!isHere(mark) && mark.file, mark.line && `line ${mark.line}`, mark.rule)}
            </small>
            <strong>{mark.message}</strong>
            {mark.notes.map((note) => (
              <small>{sentence(note)}</small>
            ))}
          </button>
        </li>
      ))}
      {marks.length > MOST_LISTED && <li class="soft">The full report has the rest.</li>}
      {outcome.notChecked.length > 0 && (
        <li class="unchecked">
          <h3>Not checked</h3>
          {outcome.notChecked.map((reason) => (
            <small>
              <Prose text={reason} />
            </small>
          ))}
        </li>
      )}
    </ol>
  );
}

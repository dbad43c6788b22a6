import type { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Format, Mark, Outcome } from "../bridge";
import { Coverage } from "../check/Coverage";
import { ask } from "../engine";
import { download, slug } from "../files";
import { requestFor, textOf } from "../games/contents";
import { type Draft, type Game, draftsOf } from "../games/games";
import { packFiles } from "../library";
import { complain } from "../notices";
import { CopyButton, Prose } from "../parts";
import { useAnswer } from "../useAnswer";
import { dotted, sentence } from "../words";
import { openDraft } from "./drafts";
import { closeEditor, createEditor, goToMark, setText, showMarks } from "./editor";

const TYPING_PAUSE_MS = 350;
const MOST_LISTED = 200;

/** The editor, and beside it the findings. */
export function Workspace({ game, draft }: { game: Game; draft: Draft }) {
  const texts = JSON.stringify(draftsOf(game).map((each) => textOf(each).value));
  const audit = async (formats: Format[], topic?: string) =>
    ask("audit", { ...(await requestFor(game)), formats }, topic);
  const {
    answer: outcome,
    refusal,
    stale,
  } = useAnswer(() => audit([], "draft"), [JSON.stringify(game), texts, packFiles.value], TYPING_PAUSE_MS);
  const [sought, seek] = useState<{ mark: Mark }>();
  const holder = useEditor(draft, stale ? undefined : outcome?.marks, sought);

  function visit(mark: Mark) {
    const home = draftsOf(game).find(({ name }) => name === mark.file);
    if (!home) return;
    openDraft(home);
    seek({ mark });
  }
  const saveReport = () =>
    audit(["html"]).then(({ reports }) => download(`${slug(game.name)}-audit.html`, reports.html), complain);
  return (
    <div class="workspace">
      <div class="editor" ref={holder} />
      <section class="findings" aria-label="Findings" aria-busy={stale}>
        <div class={`verdict ${refusal ? "unread" : (outcome?.tone ?? "")}`}>
          <h2 aria-live="polite">
            <Prose text={refusal ?? outcome?.headline ?? "Auditing…"} />
          </h2>
          <button onClick={saveReport}>Download report</button>
        </div>
        {outcome && <Findings outcome={outcome} openName={draft.name} onVisit={visit} />}
      </section>
    </div>
  );
}

/** Keeps an editor in the returned element, in step with the log. While `marks` are unknown, the old ones stay. */
function useEditor(log: Draft, marks: Mark[] | undefined, sought: { mark: Mark } | undefined) {
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const text = textOf(log);
  useLayoutEffect(() => {
    const created = createEditor(holder.current!, log.id, text.value, (typed) => (text.value = typed));
    editor.current = created;
    return () => closeEditor(created, log.id);
  }, [log.id]);
  // Another tab may have changed the text.
  useLayoutEffect(() => setText(editor.current!, text.value), [text.value, log.id]);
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
        <li class="listed">
          <button class={`finding ${mark.verdict}`} onClick={() => onVisit(mark)}>
            <small>
              <span class="badge">{mark.verdict}</span>{" "}
              {dotted(!isHere(mark) && mark.file, mark.line && `line ${mark.line}`, mark.rule)}
            </small>
            <strong>
              <Prose text={mark.message} />
            </strong>
            {mark.notes.map((note) => (
              <small>
                <Prose text={sentence(note)} />
              </small>
            ))}
          </button>
          <CopyButton text={mark.markdown} title="Copy this finding alone">
            Copy finding
          </CopyButton>
        </li>
      ))}
      {marks.length > MOST_LISTED && <li class="soft">The report has the rest.</li>}
      {outcome.coverage.length > 0 && (
        <li class="unchecked">
          <Coverage outcome={outcome} />
        </li>
      )}
    </ol>
  );
}

/** CodeMirror, set up for a typed log. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Mark, Verdict } from "../bridge";
import { sentence } from "../words";

const SEVERITIES: Record<Verdict, Diagnostic["severity"]> = {
  error: "error",
  violation: "error",
  ruling: "warning",
  unverified: "info",
  notice: "hint",
};

const comments = new MatchDecorator({ regexp: /#.*/g, decoration: Decoration.mark({ class: "comment" }) });

const paleComments = ViewPlugin.define(
  (view) => ({
    marks: comments.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = comments.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

/** Each log's editor as it was left, so that Undo still works on coming back. */
const left = new Map<string, EditorState>();

export function closeEditor(editor: EditorView, id: string) {
  left.set(id, editor.state);
  editor.destroy();
}

/** Tab is left to the browser, so that the keyboard can leave the editor. */
export function createEditor(parent: HTMLElement, id: string, text: string, onChange: (text: string) => void) {
  const extensions = [
    lineNumbers(),
    lintGutter(),
    highlightActiveLineGutter(),
    history(),
    paleComments,
    keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Turn log" }),
    EditorView.updateListener.of((update) => {
      const isTyped = update.transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote));
      if (isTyped) onChange(update.state.doc.toString());
    }),
  ];
  return new EditorView({ parent, state: left.get(id) ?? EditorState.create({ doc: text, extensions }) });
}

/** Shows what another tab wrote, which must not be written back. */
export function setText(editor: EditorView, text: string) {
  const { doc } = editor.state;
  if (doc.toString() !== text)
    editor.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: Transaction.remote.of(true) });
}

export function showMarks(editor: EditorView, marks: Mark[]) {
  const diagnostics = marks.map((mark) => ({
    ...rangeOf(mark, editor.state.doc),
    severity: SEVERITIES[mark.verdict],
    markClass: mark.verdict,
    source: `${mark.verdict} · ${mark.rule}`,
    message: mark.message,
    renderMessage: () => explanation(mark),
  }));
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}

function explanation({ message, notes }: Mark) {
  function element(name: string, text = ""): HTMLElement {
    const made = document.createElement(name);
    made.append(...text.split("`").map((part, index) => (index % 2 ? element("code", part) : part)));
    return made;
  }
  const whole = element("div");
  whole.append(element("strong", message), ...notes.map((note) => element("small", sentence(note))));
  return whole;
}

export function goToMark(editor: EditorView, mark: Mark) {
  editor.dispatch({ selection: { anchor: rangeOf(mark, editor.state.doc).from }, scrollIntoView: true });
  editor.focus();
}

function rangeOf({ line: number, column, width }: Mark, text: Text) {
  const line = text.line(Math.min(number ?? 1, text.lines));
  const statement = line.text.split("#")[0]!.trimEnd();
  const start = column ? column - 1 : Math.max(statement.search(/\S/), 0);
  const end = Math.min(width ? start + width : statement.length, line.length);
  // A line that ends too soon is marked at its last character.
  return { from: line.from + Math.max(Math.min(start, end - 1), 0), to: line.from + end };
}

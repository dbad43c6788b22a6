import type { NamedBytes } from "../bridge";
import { download } from "../files";
import { complain } from "../notices";
import { CopyButton, FileButton, RulesChoice } from "../parts";
import { toTop } from "../views";
import * as drafts from "./drafts";
import { Workspace } from "./Workspace";
import "./write.css";

const open = (files: Promise<NamedBytes>[]) => Promise.all(files).then(drafts.openLogs).then(toTop, complain);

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
        <p>Choose a game to start its first log, or drop the logs so far and go on to the next turn.</p>
        {starters}
        <p class="soft">Drafts are kept in this browser.</p>
      </section>
    );
  }
  return (
    <>
      <Toolbar draft={draft} />
      <Workspace key={draft.title} draft={draft} />
      <p class="soft keys">
        Saved in this browser as you type. <kbd>F8</kbd> goes to the next finding, and <kbd>Ctrl</kbd>+<kbd>/</kbd> adds
        or takes away a line's <code>#</code>.
      </p>
      <section>
        <h2>Start another game</h2>
        <p class="soft">This one stays among your drafts.</p>
        {starters}
      </section>
    </>
  );
}

function Toolbar({ draft }: { draft: drafts.Draft }) {
  const log = drafts.openLogOf(draft);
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
        <CopyButton text={log.text}>Copy</CopyButton>
        <button onClick={() => download(log.name, log.text)}>Download</button>
        <button onClick={() => confirm(`Delete ${log.name} from this browser?`) && drafts.deleteOpenLog()}>
          Delete
        </button>
      </div>
    </div>
  );
}

import { useSignal } from "@preact/signals";
import { FileButton } from "../parts";
import { toTop } from "../views";
import { add, addPost, arriving, clear, desk, showSample } from "./desk";
import { Files } from "./Files";
import { Report } from "./Report";
import { YourGames } from "./YourGames";
import "./check.css";

const focus = (element: HTMLElement | null) => element?.focus();

export function Check() {
  const { turns, map, rules } = desk.value;
  const started = turns.length > 0 || arriving.value > 0;
  return (
    <>
      <Intake compact={started} />
      {started && <Report />}
      {!started && (map || rules.length > 0) && <Files />}
      <YourGames />
      <Samples />
    </>
  );
}

function Intake({ compact }: { compact: boolean }) {
  const pasting = useSignal(false);
  const { map, rules } = desk.value;
  function submit(event: SubmitEvent) {
    event.preventDefault();
    addPost(new FormData(event.currentTarget as HTMLFormElement).get("post") as string);
    pasting.value = false;
  }
  return (
    <section class={`intake ${compact ? "compact" : ""}`} aria-label="Add files">
      {compact ? (
        <p>Drop more of this game's files to check them together.</p>
      ) : (
        <>
          <h2>Was that turn legal?</h2>
          <p>
            Drop a TripleA save, a VASSAL log, a typed log or a mail anywhere on this page. Add the save before it to
            check for tampering, and a map or your group's rule pack if you have one.
          </p>
        </>
      )}
      <div class="row">
        <FileButton primary={!compact} onFiles={add}>
          Choose files
        </FileButton>
        <button aria-expanded={pasting.value} onClick={() => (pasting.value = !pasting.value)}>
          Paste a post
        </button>
        {(compact || map || rules.length > 0) && <button onClick={clear}>Clear</button>}
      </div>
      {pasting.value && (
        <form onSubmit={submit}>
          <label class="field">
            <span>The whole forum post or mail</span>
            <textarea name="post" rows={8} required spellcheck={false} ref={focus} />
          </label>
          <button class="primary">Check this post</button>
        </form>
      )}
      {!compact && <p class="soft">Your files are read in this browser. Nothing is uploaded.</p>}
    </section>
  );
}

function Samples() {
  return (
    <section aria-labelledby="samples">
      <h2 id="samples">Try a sample</h2>
      <div class="samples">
        {[...Map.groupBy(CONTENTS.samples, (sample) => sample.group)].map(([group, samples]) => (
          <div class="card" role="group" aria-label={group}>
            <h3>{group}</h3>
            {samples.map((sample) => (
              <button
                class={`sample ${sample.tone}`}
                onClick={() => {
                  showSample(sample);
                  toTop();
                }}
              >
                {sample.title}
                <small>{sample.headline}</small>
              </button>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}

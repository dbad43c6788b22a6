import { useSignal } from "@preact/signals";
import { download, fromText } from "../files";
import { FileButton, IconButton } from "../parts";
import { toTop } from "../views";
import { add, addAcceptedSave, desk, reading, showSample } from "./desk";
import { Files } from "./Files";
import { type Game, forget, games, isSameFile, lastTurn } from "./games";
import { Report } from "./Report";

let posts = 0;

const focus = (element: HTMLElement | null) => element?.focus();
export const addPost = (text: string) => add([Promise.resolve(fromText(`pasted post ${++posts}`, text))]);

export function Check() {
  const { turns, map, rules } = desk.value;
  const started = turns.length > 0 || reading.value !== "";
  return (
    <>
      <Intake compact={started} />
      {started && <Report files={<Files />} />}
      {!started && (map || rules.length > 0) && <Files />}
      <Games />
      <Samples />
    </>
  );
}

function Intake({ compact }: { compact: boolean }) {
  const pasting = useSignal(false);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    addPost(new FormData(event.currentTarget as HTMLFormElement).get("post") as string);
    pasting.value = false;
  }
  return (
    <section class={`intake ${compact ? "compact" : ""}`} aria-label="Add files">
      {compact ? (
        <p>Drop more of this game's files, or another game's.</p>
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

function Games() {
  if (!games.items.value.length) return null;
  const { turns } = desk.value;
  const isOfUse = ({ save }: Game) =>
    turns.some(({ facts }) => facts.family === "triplea") && !turns.some((turn) => isSameFile(turn, save));
  return (
    <section aria-labelledby="games">
      <h2 id="games">Your games</h2>
      <p class="soft">Drop a game's next save, and it is checked against the one that you last accepted.</p>
      <ul class="card files games">
        {games.items.value.map((game) => {
          const { file, facts } = game.save;
          const day = new Date(game.accepted).toLocaleDateString(undefined, { dateStyle: "medium" });
          return (
            <li key={facts.sha256}>
              <div class="about">
                <strong>{facts.title}</strong>
                <small>{[file.name, lastTurn(game.save), `accepted ${day}`].filter(Boolean).join(" · ")}</small>
              </div>
              {isOfUse(game) && <button onClick={() => (addAcceptedSave(game), toTop())}>Check against it</button>}
              <button onClick={() => download(file.name, file.data)}>Download</button>
              <IconButton
                icon="×"
                label={`Forget ${file.name}`}
                onClick={() => confirm(`Forget the accepted save ${file.name}?`) && forget(game)}
              />
            </li>
          );
        })}
      </ul>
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
              <button class={`sample ${sample.tone}`} onClick={() => (showSample(sample), toTop())}>
                {sample.label}
                <small>{sample.verdict}</small>
              </button>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}

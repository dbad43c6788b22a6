import type { Mark, Outcome } from "../bridge";
import { state, stop } from "../engine";
import { download } from "../files";
import { arriving, reading, refusals } from "../games/arrivals";
import { isProof, isSave } from "../games/contents";
import { type Game, type Kept, draftsOf, recordOf, sample } from "../games/games";
import { accept } from "../games/record";
import { complain } from "../notices";
import { CopyButton, Prose } from "../parts";
import { goTo } from "../views";
import { counted, dotted, sentence } from "../words";
import { editIncoming } from "../write/drafts";
import { auditAgain, options, result } from "./audit";
import { Coverage } from "./Coverage";

const QUALIFIED = "Partly checked. No violation found in that part.";

/** Only a verdict that nothing qualifies is green. */
export function Verdict({ game }: { game?: Game }) {
  const found = result.value;
  const outcome = found instanceof Error ? undefined : found;
  const cautions = game && outcome ? cautionsFor(game) : [];
  const isQualified = outcome?.tone === "clean" && (cautions.length > 0 || refusals.value.length > 0);
  return (
    <section class={`verdict ${isQualified ? "partial" : (outcome?.tone ?? "")}`} aria-label="Verdict">
      <div role="status">
        {!found && <Progress />}
        {found instanceof Error && <Failure error={found} />}
        {game && outcome && (
          <Summary
            game={game}
            outcome={outcome}
            headline={isQualified ? QUALIFIED : outcome.headline}
            cautions={cautions}
          />
        )}
      </div>
      {game && outcome && <Actions game={game} outcome={outcome} />}
    </section>
  );
}

const hasBase = (game: Game) => recordOf(game).length + draftsOf(game).length > 0;

function cautionsFor(game: Game): string[] {
  const isLone = !hasBase(game) && game.incoming.filter(isSave).length === 1;
  return [
    options.value.afresh && "The accepted record is set aside, so these files were not checked against it.",
    game.caution && sentence(game.caution),
    isLone &&
      !game.caution &&
      "There is no earlier save to compare this one with. Add it, or accept this one to have the next compared.",
  ].filter((each) => typeof each === "string");
}

function Progress() {
  const started = state.value.kind === "ready";
  const work = arriving.value && reading.value ? `Reading ${reading.value}` : "Auditing";
  return (
    <div class="row">
      <p class="about">{started ? work : "Waiting for the auditor to start"}…</p>
      {started && <button onClick={stop}>Stop</button>}
      <progress aria-label="Audit" />
    </div>
  );
}

function Failure({ error }: { error: Error }) {
  return (
    <div class="row">
      <p class="about">
        Not audited: <Prose text={error.message} />
      </p>
      <button onClick={auditAgain}>Audit again</button>
    </div>
  );
}

/** Whether a finding is in a log that the player wrote, or has accepted. */
const isOld = (game: Game, { file }: Mark) =>
  [...recordOf(game).filter((each) => !isSave(each)), ...draftsOf(game)].some(({ name }) => name === file);

function Summary(props: { game: Game; outcome: Outcome; headline: string; cautions: string[] }) {
  const { game, outcome, headline, cautions } = props;
  const old = outcome.marks.filter((mark) => mark.verdict !== "notice" && isOld(game, mark)).length;
  return (
    <>
      <h2>{headline}</h2>
      {outcome.detail && <p>{outcome.detail}</p>}
      <Coverage outcome={outcome} />
      {old > 0 && <p>That counts {counted(old, "finding")} in your own logs, or in turns that you have accepted.</p>}
      {game.resent && <p class="notice caution">{sentence(game.resent)}</p>}
      {cautions.map((caution) => (
        <p class="ruling caution">{caution}</p>
      ))}
      {!outcome.read &&
        outcome.marks.map((mark) => (
          <div>
            <strong>
              <Prose text={dotted(mark.file, mark.line && `line ${mark.line}`, mark.message)} />
            </strong>
            {mark.notes.map((note) => (
              <p>
                <Prose text={sentence(note)} />
              </p>
            ))}
          </div>
        ))}
    </>
  );
}

function Actions({ game, outcome }: { game: Game; outcome: Outcome }) {
  const { html, markdown, bbcode, json } = outcome.reports;
  const name = `${game.incoming.at(-1)?.name.replace(/\.\w+$/, "")}-audit`;
  const isTyped = game.incoming.every(({ facts }) => facts.kind === "typed log");
  const edit = () => editIncoming(game).then(() => goTo("write"), complain);
  return (
    <div class="row">
      {outcome.read && !sample.value && <Acceptance game={game} outcome={outcome} />}
      {isTyped && (
        <button title="For turns of your own, to mend them" onClick={edit}>
          Open in the editor
        </button>
      )}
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

function Acceptance({ game, outcome }: { game: Game; outcome: Outcome }) {
  const { turn, territory, afresh = false } = options.value;
  const turns = game.incoming.filter((file) => !isProof(file) && !file.proving);
  // What is accepted is not audited again, so a report on a part of it is no ground for accepting it.
  if (turn !== undefined || territory !== undefined || !turns.length) return null;
  const saves = turns.filter(isSave);
  const rivals = saves.filter(({ facts }) => String(facts.turns) === String(saves.at(-1)!.facts.turns));
  const isGrave = ({ verdict }: Mark) => verdict === "violation" || verdict === "error";
  const isDoubtful = afresh || outcome.marks.some((mark) => isGrave(mark) && !isOld(game, mark));
  function take(save?: Kept) {
    const record = recordOf(game).at(-1);
    const question = `This replaces the accepted record, ${record?.name}, with files that were not checked against it, and may take the game back. Accept all the same?`;
    if (!afresh || !record || confirm(question)) accept(game.id, game.incoming, { save, afresh });
  }
  return (rivals.length ? rivals : [undefined]).map((save) => (
    <button
      class={isDoubtful ? "" : "primary"}
      title="The game's next turn is then checked against it"
      onClick={() => take(save)}
    >
      Accept {save?.name ?? (turns.length > 1 ? counted(turns.length, "file") : turns[0]!.name)}
      {isDoubtful && " anyway"}
    </button>
  ));
}

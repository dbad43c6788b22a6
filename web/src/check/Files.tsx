import type { Scope } from "../bridge";
import { IconButton, RulesChoice } from "../parts";
import { dotted } from "../words";
import { change, desk } from "./desk";
import { type Turn, isSave, lastTurn } from "./turns";

export function Files() {
  const { turns, map } = desk.value;
  return (
    <section class="card" aria-label="Files">
      <ol class="files">
        {turns.map((turn, index) => (
          <Row key={turn.file.name} turn={turn} index={index} />
        ))}
        {map && (
          <li>
            <span class="place">Map</span>
            <strong class="about">{map.name}</strong>
            <IconButton icon="×" label={`Remove ${map.name}`} onClick={() => change({ map: undefined })} />
          </li>
        )}
      </ol>
      <Options />
    </section>
  );
}

function Row({ turn, index }: { turn: Turn; index: number }) {
  const { turns } = desk.value;
  const { file, facts } = turn;
  const kind = turn.remembered ? "your last accepted save" : facts.kind;
  const moveUp = () => change({ turns: turns.toSpliced(index, 1).toSpliced(index - 1, 0, turn) });
  return (
    <li>
      {turns.length > 1 && <span class="place">{placeOf(turn, turns)}</span>}
      <div class="about">
        <strong>{file.name}</strong>
        <small>{dotted(kind, facts.title, lastTurn(turn))}</small>
      </div>
      {index > 0 && <IconButton icon="↑" label={`Move ${file.name} earlier`} onClick={moveUp} />}
      <IconButton icon="×" label={`Remove ${file.name}`} onClick={() => change({ turns: turns.toSpliced(index, 1) })} />
    </li>
  );
}

function placeOf(turn: Turn, turns: Turn[]): string {
  const alike = turns.filter(({ facts }) => facts.kind === turn.facts.kind);
  if (alike.length === 2 && turn.facts.family) return alike[0] === turn ? "Earlier" : "Later";
  return String(turns.indexOf(turn) + 1);
}

function Options() {
  const { rules, scope } = desk.value;
  const names = rules.map((rule) => CONTENTS.packs.find(({ id }) => id === rule)?.name ?? rule);
  const chosen = dotted(
    names.join(" + ") || "the game's usual rules",
    scope.turn !== undefined && `only turn ${scope.turn}`,
    scope.territory && `only ${scope.territory}`,
    scope.everything && "the earlier save too",
  );
  return (
    <details class="options">
      <summary>
        Rules and options <span>{chosen}</span>
      </summary>
      <div class="terms">
        <RulesChoice rules={rules} onChange={(rules) => change({ rules })} />
        <Narrowing />
      </div>
    </details>
  );
}

function Narrowing() {
  const { scope, turns } = desk.value;
  const narrow = (changes: Scope) => change({ scope: { ...scope, ...changes } });
  const whole = (text: string) => (/^\d{1,9}$/.test(text) ? Number(text) : undefined);
  return (
    <>
      <label class="field short">
        <span>Only turn</span>
        <input
          type="number"
          min={0}
          placeholder="all"
          value={scope.turn ?? ""}
          onChange={({ currentTarget }) => narrow({ turn: whole(currentTarget.value) })}
        />
      </label>
      <label class="field">
        <span>Only territory</span>
        <input
          type="text"
          placeholder="all"
          value={scope.territory ?? ""}
          onChange={({ currentTarget }) => narrow({ territory: currentTarget.value.trim() || undefined })}
        />
      </label>
      {turns.filter(isSave).length > 1 && (
        <label class="tick">
          <input
            type="checkbox"
            checked={!!scope.everything}
            onChange={() => narrow({ everything: !scope.everything })}
          />
          Check the earlier save too
        </label>
      )}
    </>
  );
}

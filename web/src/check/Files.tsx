import { move } from "../games/arrivals";
import { isSave, lastTurn } from "../games/contents";
import { day, save } from "../games/Earlier";
import { type Game, type Kept, change, draftsOf, liveGames, recordOf, sample } from "../games/games";
import { moveUp, putAside } from "../games/record";
import { isOfKind } from "../games/routing";
import { IconButton } from "../parts";
import { counted, dotted } from "../words";
import { options, setOptions } from "./audit";

export function Files({ game }: { game: Game }) {
  const { incoming, map } = game;
  if (!incoming.length && !map && !recordOf(game).length) return null;
  return (
    <section class="card" aria-label="Files">
      <ol class="files wraps">
        <Record game={game} />
        {incoming.map((file, index) => (
          <Incoming key={file.facts.sha256} game={game} file={file} isFirst={index === 0} />
        ))}
        {map && (
          <li>
            <span class="place">Map</span>
            <strong class="about">{map.name}</strong>
            <IconButton icon="×" label={`Remove ${map.name}`} onClick={() => putAside(game.id, map)} />
          </li>
        )}
      </ol>
      {incoming.length > 0 && <Options game={game} />}
    </section>
  );
}

function Record({ game }: { game: Game }) {
  const files = recordOf(game);
  const last = files.at(-1);
  const own = draftsOf(game).length;
  if (!last && !own) return null;
  const { afresh } = options.value;
  return (
    <li class={afresh ? "off" : ""}>
      <span class="place base">{afresh ? "Set aside" : last ? "Accepted" : "Yours"}</span>
      <div class="about">
        <strong>{last?.name ?? counted(own, "log")}</strong>
        {last && (
          <small>
            {dotted(
              lastTurn(last.facts),
              files.length > 1 && `and ${counted(files.length - 1, "earlier file")}`,
              own && `with ${counted(own, "log")} of your own`,
              day(game.accepted[0]!.when),
            )}
          </small>
        )}
      </div>
      {game.incoming.length > 0 && (
        <button onClick={() => setOptions({ afresh: !afresh })}>{afresh ? "Use it again" : "Set aside"}</button>
      )}
      {last && <IconButton icon="↓" label={`Download ${last.name}`} onClick={() => save(last)} />}
    </li>
  );
}

function Incoming({ game, file, isFirst }: { game: Game; file: Kept; isFirst: boolean }) {
  const { name, facts, proving } = file;
  const toggleProving = () =>
    change(game.id, ({ incoming }) => ({
      incoming: incoming.map((each) => (each.name === name ? { ...each, proving: !proving } : each)),
    }));
  return (
    <li>
      <span class="place">New</span>
      <div class="about">
        <strong>{name}</strong>
        <small>{dotted(facts.kind, facts.title, lastTurn(facts))}</small>
      </div>
      {facts.kind === "receipt" && <button onClick={toggleProving}>{proving ? "Read as a turn" : "Prove it"}</button>}
      {!sample.value && <MoveTo game={game} file={file} />}
      {!isFirst && game.family !== "written" && (
        <IconButton icon="↑" label={`Move ${name} earlier`} onClick={() => moveUp(game.id, file)} />
      )}
      <IconButton icon="×" label={`Remove ${name}`} onClick={() => putAside(game.id, file)} />
    </li>
  );
}

/** A save proves its own game, so it can join only one that has none. */
function MoveTo({ game, file }: { game: Game; file: Kept }) {
  const hasSave = (other: Game) => [...recordOf(other), ...other.incoming].some(isSave);
  const others = liveGames.value.filter(
    (other) => other.id !== game.id && (!other.family || isOfKind(other, file)) && !(isSave(file) && hasSave(other)),
  );
  if (!others.length) return null;
  return (
    <select
      aria-label={`Move ${file.name} to another game`}
      onChange={({ currentTarget }) => move(game.id, file, currentTarget.value)}
    >
      <option value="">Move to…</option>
      {others.map(({ id, name }) => (
        <option value={id}>{name}</option>
      ))}
    </select>
  );
}

function Options({ game }: { game: Game }) {
  const { turn, territory, everything } = options.value;
  const whole = (text: string) => (/^\d{1,9}$/.test(text) ? Number(text) : undefined);
  return (
    <details class="options">
      <summary>
        Options
        <span>
          {dotted(
            turn !== undefined && `only turn ${turn}`,
            territory && `only ${territory}`,
            everything && "the accepted turns too",
          )}
        </span>
      </summary>
      <div class="terms">
        <label class="field short">
          <span>Only turn</span>
          <input
            type="number"
            min={0}
            placeholder="all"
            value={turn ?? ""}
            onChange={({ currentTarget }) => setOptions({ turn: whole(currentTarget.value) })}
          />
        </label>
        <label class="field">
          <span>Only territory</span>
          <input
            type="text"
            placeholder="all"
            value={territory ?? ""}
            onChange={({ currentTarget }) => setOptions({ territory: currentTarget.value.trim() || undefined })}
          />
        </label>
        {[...recordOf(game), ...game.incoming].some(isSave) && (
          <label class="tick">
            <input type="checkbox" checked={!!everything} onChange={() => setOptions({ everything: !everything })} />
            Check the accepted turns too
          </label>
        )}
      </div>
    </details>
  );
}

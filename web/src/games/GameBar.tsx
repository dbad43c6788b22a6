import { useSignal } from "@preact/signals";
import { complain, say } from "../notices";
import { RulesChoice, focusAndSelect } from "../parts";
import { exportGame } from "./backup";
import { refusals } from "./arrivals";
import { type Game, addGame, change, choose, game, liveGames, sample } from "./games";
import "./games.css";

/** Above every view, since they all work on the chosen game. */
export function GameBar() {
  const open = game.value;
  const renaming = useSignal(false);
  if (!open && !liveGames.value.length) return null;
  function switchTo(id: string) {
    refusals.value = [];
    choose(id);
  }
  function rename(id: string, name: string) {
    if (renaming.value && name.trim()) change(id, () => ({ name: name.trim() }));
    renaming.value = false;
  }
  return (
    <section class="game-bar" aria-label="Game">
      <label class="field">
        <span>Game</span>
        {open && renaming.value ? (
          <input
            type="text"
            defaultValue={open.name}
            ref={focusAndSelect}
            onBlur={({ currentTarget }) => rename(open.id, currentTarget.value)}
            onKeyDown={({ key, currentTarget }) => {
              if (key === "Escape") renaming.value = false;
              if (key === "Enter") currentTarget.blur();
            }}
          />
        ) : (
          <select value={open?.id ?? ""} onChange={({ currentTarget }) => switchTo(currentTarget.value)}>
            {!open && <option value="">Choose a game</option>}
            {[...(sample.value ? [sample.value] : []), ...liveGames.value].map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
      </label>
      {open && <RulesChoice game={open} onChange={(rules) => change(open.id, () => ({ rules }))} />}
      <div class="row">
        {open && !sample.value && (
          <>
            <button onClick={() => (renaming.value = true)}>Rename</button>
            <button
              title="A zip of the whole game, your own logs too. Drop it on the page to have the game back."
              onClick={() => exportGame(open).catch(complain)}
            >
              Export
            </button>
            <button onClick={() => remove(open)}>Remove game</button>
          </>
        )}
        <button onClick={() => addGame({}).then(switchTo)}>New game</button>
      </div>
    </section>
  );
}

export const restore = ({ id }: Game) => change(id, () => ({ removed: false })).then(() => choose(id));

function remove(open: Game) {
  change(open.id, () => ({ removed: true }));
  say(`“${open.name}” is removed.`, { label: "Undo", run: () => restore(open) });
}

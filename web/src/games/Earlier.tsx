/** The ways back: earlier records, files that were put aside, deleted drafts and removed games. */
import type { ComponentChildren } from "preact";
import { download } from "../files";
import { complain } from "../notices";
import { toTop } from "../views";
import { counted, dotted } from "../words";
import { restoreDraft } from "../write/drafts";
import { bringBack } from "./arrivals";
import { bytesOf, deleteForGood, lastTurn } from "./contents";
import { restore } from "./GameBar";
import { type Accepted, type Game, type Kept, games } from "./games";
import { goBackTo } from "./record";

export const day = (when: number) =>
  new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
export const save = (file: Kept) => bytesOf(file).then(({ name, data }) => download(name, data), complain);

export function Earlier({ game }: { game: Game }) {
  const versions = game.accepted.slice(1).filter(({ files }) => files.length);
  const drafts = game.drafts.filter((draft) => draft.removed);
  const count = versions.length + game.putAside.length + drafts.length;
  if (!count) return null;
  return (
    <details class="card earlier">
      <summary>Earlier versions, and files put aside ({count})</summary>
      <ul class="files wraps" aria-label="Earlier">
        {game.putAside.map((file) => (
          <Row name={file.name} about={dotted("put aside", file.facts.kind, lastTurn(file.facts))}>
            {file.facts.kind !== "unreadable" && (
              <button onClick={() => (bringBack(game.id, file), toTop())}>Bring back</button>
            )}
            <button onClick={() => save(file)}>Download</button>
          </Row>
        ))}
        {drafts.map((draft) => (
          <Row name={draft.name} about="deleted draft">
            <button onClick={() => restoreDraft(game.id, draft)}>Bring back</button>
          </Row>
        ))}
        {versions.map((version) => (
          <Version game={game} version={version} />
        ))}
      </ul>
    </details>
  );
}

function Version({ game, version: { files, when } }: { game: Game; version: Accepted }) {
  const last = files.at(-1)!;
  return (
    <Row
      name={last.name}
      about={dotted(`accepted ${day(when)}`, lastTurn(last.facts), files.length > 1 && counted(files.length, "file"))}
    >
      <button onClick={() => goBackTo(game.id, files).then(toTop)}>Go back to this</button>
      <button onClick={() => save(last)}>Download</button>
    </Row>
  );
}

export function RemovedGames() {
  const removed = games.items.value.filter((game) => game.removed);
  if (!removed.length) return null;
  const erase = (game: Game) =>
    confirm(`Delete “${game.name}”, with all its files and drafts, for good?`) && deleteForGood(game);
  return (
    <details class="card earlier">
      <summary>Removed games ({removed.length})</summary>
      <ul class="files wraps">
        {removed.map((game) => (
          <Row name={game.name} about={game.title ?? ""}>
            <button onClick={() => restore(game).then(toTop)}>Bring back</button>
            <button onClick={() => erase(game)}>Delete for good</button>
          </Row>
        ))}
      </ul>
    </details>
  );
}

export function Row({ name, about, children }: { name: string; about: string; children: ComponentChildren }) {
  return (
    <li>
      <div class="about">
        <strong>{name}</strong>
        <small>{about}</small>
      </div>
      {children}
    </li>
  );
}

import { download } from "../files";
import { IconButton } from "../parts";
import { toTop } from "../views";
import { dotted } from "../words";
import { checkAgainst, desk } from "./desk";
import { type Game, forget, games } from "./games";
import { isSameFile, lastTurn } from "./turns";

export function YourGames() {
  if (!games.items.value.length) return null;
  return (
    <section aria-labelledby="games">
      <h2 id="games">Your games</h2>
      <p class="soft">Drop a game's next save, and it is checked against the one that you last accepted.</p>
      <ul class="card files games">
        {games.items.value.map((game) => (
          <Row key={game.save.facts.sha256} game={game} />
        ))}
      </ul>
    </section>
  );
}

function Row({ game }: { game: Game }) {
  const { file, facts } = game.save;
  const { turns } = desk.value;
  const day = new Date(game.accepted).toLocaleDateString(undefined, { dateStyle: "medium" });
  const isOfUse =
    turns.some((turn) => turn.facts.family === "triplea") && !turns.some((turn) => isSameFile(turn, game.save));
  function check() {
    checkAgainst(game);
    toTop();
  }
  return (
    <li>
      <div class="about">
        <strong>{facts.title}</strong>
        <small>{dotted(file.name, lastTurn(game.save), `accepted ${day}`)}</small>
      </div>
      {isOfUse && <button onClick={check}>Check against it</button>}
      <button onClick={() => download(file.name, file.data)}>Download</button>
      <IconButton
        icon="×"
        label={`Forget ${file.name}`}
        onClick={() => confirm(`Forget the accepted save ${file.name}?`) && forget(game)}
      />
    </li>
  );
}

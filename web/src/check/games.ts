/** Each game's last accepted save. */
import type { Facts, NamedBytes } from "../bridge";
import { KeptList } from "../storage";

export interface Turn {
  file: NamedBytes;
  facts: Facts;
  /** Whether it came from this list, and not from the player just now. */
  remembered?: boolean;
}

export interface Game {
  save: Turn;
  rules: string[];
  map?: NamedBytes;
  accepted: number;
}

export const games = new KeptList<Game>("games");

export const isSave = (turn: Turn) => turn.facts.unitIds.length > 0;
export const shareUnits = (one: Turn, other: Turn) => one.facts.unitIds.some((id) => other.facts.unitIds.includes(id));
export const isSameFile = (one: Turn, other: Turn) => one.facts.sha256 === other.facts.sha256;
export const gameOf = (turn: Turn) => games.items.value.find((game) => shareUnits(game.save, turn));

export const remember = (game: Game) =>
  games.change((kept) => [game, ...kept.filter(({ save }) => !shareUnits(save, game.save))]);

export const forget = (game: Game) => games.change((kept) => kept.filter(({ save }) => !shareUnits(save, game.save)));

/** False only where the files show that they are of different games. */
export function mayBeOneGame(one: Turn, other: Turn): boolean {
  if (isSave(one) && isSave(other)) return shareUnits(one, other);
  const agree = (fact: "family" | "title") =>
    !one.facts[fact] || !other.facts[fact] || one.facts[fact] === other.facts[fact];
  return agree("family") && agree("title");
}

/** `round 2, Germans`: the last turn in the file. */
export function lastTurn({ facts }: Turn): string {
  const [round, player] = facts.turns.at(-1) ?? [];
  return [round && `${facts.family === "written" ? "turn" : "round"} ${round}`, player].filter(Boolean).join(", ");
}

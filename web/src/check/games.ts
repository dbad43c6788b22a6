/** Each game's last accepted save. */
import type { NamedBytes } from "../bridge";
import { KeptList } from "../storage";
import { type Turn, shareUnits } from "./turns";

export interface Game {
  save: Turn;
  rules: string[];
  map?: NamedBytes;
  /** When, in milliseconds. */
  accepted: number;
}

export const games = new KeptList<Game>("games");

const without = (game: Game, kept: Game[]) => kept.filter(({ save }) => !shareUnits(save, game.save));

export const gameOf = (turn: Turn) => games.items.value.find((game) => shareUnits(game.save, turn));
export const remember = (game: Game) => games.change((kept) => [game, ...without(game, kept)]);
export const forget = (game: Game) => games.change((kept) => without(game, kept));

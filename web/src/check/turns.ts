/** Files that have been examined: which belong together, and in what order. */
import type { Facts, NamedBytes } from "../bridge";
import { ask } from "../engine";
import { annotated, freeName } from "../files";

export interface Turn {
  file: NamedBytes;
  facts: Facts;
  /** Whether it is an accepted save that the page has brought out, and not one that the player just gave. */
  remembered?: boolean;
}

export const isSave = (turn: Turn) => turn.facts.unitIds.length > 0;
export const isSameFile = (one: Turn, other: Turn) => one.facts.sha256 === other.facts.sha256;
export const shareUnits = (one: Turn, other: Turn) => one.facts.unitIds.some((id) => other.facts.unitIds.includes(id));

const nameOf = (turn: Turn) => turn.file.name;
const renamed = (turn: Turn, name: string): Turn => ({ ...turn, file: { ...turn.file, name } });

/** `round 2, Germans`: the last turn in the file. */
export function lastTurn({ facts }: Turn): string {
  const [round, player] = facts.turns.at(-1) ?? [];
  return [round && `${facts.family === "written" ? "turn" : "round"} ${round}`, player].filter(Boolean).join(", ");
}

/** False only where the files show that they are of different games. */
export function belongTogether(present: Turn[], coming: Turn[]): boolean {
  return coming.every((turn) => present.every((old) => mayBeOneGame(turn, old)));
}

/** Both lots as one, without the files that were unreadable or are now replaced. */
export function gathered(present: Turn[], coming: Turn[]): Promise<Turn[]> {
  const kept = readable(present).filter((old) => !coming.some((turn) => replaces(turn, old)));
  return oldestFirst(namedApart([...kept, ...coming]));
}

export function withEarlierSave(save: Turn, turns: Turn[]): Turn[] {
  const taken = turns.map(nameOf);
  const name = taken.includes(nameOf(save)) ? freeName(annotated(nameOf(save), "accepted"), taken) : nameOf(save);
  return [{ ...renamed(save, name), remembered: true }, ...turns];
}

/** The accepted save stays first whatever the others claim of their age, since they are judged against it. */
export async function oldestFirst(turns: Turn[]): Promise<Turn[]> {
  const fresh = turns.filter((turn) => !turn.remembered);
  const names = await ask("order", { files: fresh.map((turn) => turn.file), facts: fresh.map((turn) => turn.facts) });
  const place = (turn: Turn) => names.indexOf(nameOf(turn));
  return turns.toSorted((one, other) => place(one) - place(other));
}

function mayBeOneGame(one: Turn, other: Turn): boolean {
  if (isSave(one) && isSave(other)) return shareUnits(one, other);
  const agree = (fact: "family" | "title") =>
    !one.facts[fact] || !other.facts[fact] || one.facts[fact] === other.facts[fact];
  return agree("family") && agree("title");
}

/** Text of no known kind can only be a later turn of a typed log. */
function readable(turns: Turn[]): Turn[] {
  const isTyped = turns.some(({ facts }) => facts.family === "written");
  return turns.filter(({ facts }) => facts.family || (isTyped && facts.kind === "text"));
}

/** A mended log takes the place of the one of its name. Saves and VASSAL logs often share a name, and are all kept. */
function replaces(turn: Turn, old: Turn): boolean {
  return isSameFile(turn, old) || (nameOf(turn) === nameOf(old) && !isSave(old) && old.facts.family !== "vassal");
}

function namedApart(turns: Turn[]): Turn[] {
  const named: Turn[] = [];
  for (const turn of turns) named.push(renamed(turn, freeName(nameOf(turn), named.map(nameOf))));
  return named;
}

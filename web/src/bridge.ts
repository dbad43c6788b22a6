/** The calls that bridge/__init__.py answers, and the messages that carry them. */

export type Verdict = "error" | "violation" | "ruling" | "unverified" | "notice";
export type Tone = Verdict | "clean";
export type Format = "screen" | "html" | "markdown" | "bbcode" | "json";

export interface NamedBytes {
  name: string;
  data: Uint8Array;
  /** In seconds. */
  modified?: number;
}

/** What the page reads of a file's game and age. `order` needs the whole of `examine`'s answer. */
export interface Facts {
  kind:
    "typed log" | "TripleA save" | "TripleA summary" | "VASSAL log" | "dice mails" | "receipt" | "text" | "unreadable";
  sha256: string;
  family: "written" | "triplea" | "vassal" | null;
  title: string | null;
  turns: [round: number, player: string][];
  /** Of a save: some of the units at set-up, which no other game shares. */
  unitIds: string[];
}

export interface Mark {
  rule: string;
  verdict: Verdict;
  file: string | null;
  line: number | null;
  column: number | null;
  width: number | null;
  message: string;
  notes: string[];
}

export interface Outcome {
  /** The verdict's first sentence, and the rest of it. */
  headline: string;
  detail: string;
  tone: Tone;
  /** False where the input could not be read at all. */
  read: boolean;
  marks: Mark[];
  notChecked: string[];
  /** In the formats that were asked for. */
  reports: Record<Format, string>;
}

export interface Scope {
  everything?: boolean;
  turn?: number;
  territory?: string;
}

interface Request extends Scope {
  files: NamedBytes[];
  rules: string[];
  packs: NamedBytes[];
  map?: NamedBytes;
}

export type Value = boolean | string | string[];

export interface Field {
  key: string;
  label: string;
  help: string;
  choices: string[];
  numeric: boolean;
  value: Value;
}

export interface Rule {
  id: string;
  source: string;
  summary: string;
  explanation: string;
  legal: string | null;
  illegal: string | null;
  enabled: Field;
  group: Field | null;
  verdict: Field;
  fields: Field[];
}

export interface Section {
  name: string;
  credit: string;
  fields: Field[];
  rules: Rule[];
}

/** By a setting's key, or under "" for the pack as a whole. */
export type Problems = Record<string, string>;

export interface PackFile {
  text: string;
  fingerprint: string;
  agreement: string;
}

export interface FilledPack {
  name: string;
  base: string;
  changes: Record<string, Value>;
  packs: NamedBytes[];
}

export interface Calls {
  audit(request: Request & { formats: Format[] }): Outcome;
  firstLog(request: { game: string }): string;
  nextLog(request: Request): string;
  examine(request: { file: NamedBytes }): Facts;
  order(request: { files: NamedBytes[]; facts: Facts[] }): string[];
  text(request: { file: NamedBytes }): string;
  packForm(request: { base: string; packs: NamedBytes[] }): Section[];
  packFile(request: FilledPack): { problems: Problems; file?: PackFile };
}

export type Question = { name: keyof Calls; request: object };

export type Message =
  | { kind: "loading"; fraction: number }
  | { kind: "ready" }
  | { kind: "answer"; json: string }
  | { kind: "broken"; reason: string };

/** What contents.py found when the page was built. */
export interface Contents {
  version: string;
  games: { id: string; name: string }[];
  packs: { id: string; name: string }[];
  samples: Sample[];
  samplePacks: string[];
}

export interface Sample {
  group: string;
  title: string;
  paths: string[];
  headline: string;
  tone: Tone;
}

/** The audit of what has come in for the chosen game. */
import { computed, effect, signal } from "@preact/signals";
import type { Outcome, Scope } from "../bridge";
import { Dropped, ask, drop } from "../engine";
import { arriving } from "../games/arrivals";
import { allBytes, isProof, requestFor, textOf } from "../games/contents";
import { type Game, draftsOf, game, recordOf } from "../games/games";
import { packFiles } from "../library";
import { view } from "../views";

interface Options extends Scope {
  /** Whether the player has set the accepted record aside. */
  afresh?: boolean;
}

/** They hold for one game's present files only, so that none outlasts the turn that it was meant for. */
const chosenOptions = signal<{ files: string; options: Options }>({ files: "", options: {} });
const files = computed(() => JSON.stringify(game.value && [game.value.id, recordOf(game.value), game.value.incoming]));
export const options = computed(() => (chosenOptions.value.files === files.value ? chosenOptions.value.options : {}));

export function setOptions(changes: Options) {
  chosenOptions.value = { files: files.value, options: { ...options.value, ...changes } };
}

/** All that a verdict rests on. One that was given for anything else is never shown. */
const grounds = computed(() => {
  const open = game.value;
  if (!open?.incoming.length || arriving.value || view.value !== "check") return "";
  const drafts = draftsOf(open).map((draft) => [draft.name, textOf(draft).value]);
  const packs = open.rules.length ? packFiles.value.map(({ name, data }) => name + data) : [];
  return JSON.stringify([files.value, open.rules, open.map, options.value, drafts, packs]);
});

type Result = Outcome | Error;
const last = signal<{ grounds: string; result: Result } | undefined>(undefined);
export const result = computed(() => (last.value?.grounds === grounds.value ? last.value.result : undefined));
export const auditAgain = () => (last.value = undefined);

async function audit(open: Game, { afresh, ...scope }: Options): Promise<Outcome> {
  return ask(
    "audit",
    {
      ...(await requestFor(open, { withRecord: !afresh })),
      ...scope,
      until: open.incoming.map(({ name }) => name),
      proofs: await allBytes(open.incoming.filter(isProof)),
      proving: open.incoming.filter((file) => file.proving).map(({ name }) => name),
      formats: ["screen", "html", "markdown", "bbcode", "json"],
    },
    "check",
  );
}

export function keepAudited() {
  effect(() => {
    const wanted = grounds.value;
    if (!wanted || result.value) return;
    let isWanted = true;
    audit(game.peek()!, options.peek())
      .catch((error: Error) => (error instanceof Dropped ? new Error("the audit was stopped") : error))
      .then((result) => isWanted && (last.value = { grounds: wanted, result }));
    return () => {
      isWanted = false;
      drop("check");
    };
  });
}

import { useEffect, useState } from "preact/hooks";
import type { NamedBytes, PackFile, Rule, Section } from "../bridge";
import * as desk from "../check/desk";
import { Dropped, ask } from "../engine";
import { baseName, download, fromSite, fromText, isPack } from "../files";
import { forgetPack, keepPacks, library } from "../library";
import { complain, say } from "../notices";
import { FileButton, PackOptions, counted, sentence } from "../parts";
import { goTo } from "../views";
import { RuleRow, Settings } from "./Fields";
import { base, fileName, fill, filled } from "./form";

export async function openPacks(coming: Promise<NamedBytes>[]) {
  try {
    const files = await Promise.all(coming);
    const stranger = files.find((file) => !isPack(file));
    if (stranger) throw new Error(`${stranger.name} is no pack: a pack's name ends in .toml`);
    await keepPacks(files);
    base.value = files.at(-1)!.name;
  } catch (error) {
    complain(error);
  }
}

/** The answer to a question, once it has come for the present `inputs`. */
function useAnswer<T>(question: () => Promise<T>, inputs: unknown[]): { answer?: T; refusal?: string; last?: T } {
  const [got, setGot] = useState<{ inputs: unknown[]; answer?: T; refusal?: string }>();
  useEffect(() => {
    library.loaded.then(question).then(
      (answer) => setGot({ inputs, answer }),
      (error) => error instanceof Dropped || setGot({ inputs, refusal: error.message }),
    );
  }, inputs);
  return got?.inputs.every((input, index) => input === inputs[index])
    ? { ...got, last: got.answer }
    : { last: got?.answer };
}

export function Rules() {
  const request = { base: base.value, packs: library.items.value };
  const form = useAnswer(() => ask("packForm", request, "form"), Object.values(request));
  const file = useAnswer(
    () => ask("packFile", { ...request, ...filled.value }, "pack"),
    [request.base, request.packs, filled.value],
  );
  const [search, setSearch] = useState("");
  return (
    <div class="rules">
      <aside class="card">
        <Start />
        {!form.refusal && <Result file={file.answer} last={file.last} />}
      </aside>
      <div>
        {form.refusal && (
          <p class="verdict error" role="alert">
            {form.refusal}
          </p>
        )}
        {!form.answer && !form.refusal && <progress aria-label="Reading the rules" />}
        {form.answer && (
          <input
            type="search"
            aria-label="Find a rule"
            placeholder="Find a rule"
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
        {form.answer?.map((section) => (
          <Pack key={section.name} section={section} search={search} problems={file.last?.problems ?? {}} />
        ))}
      </div>
    </div>
  );
}

function Start() {
  const isOwn = library.items.value.some(({ name }) => name === base.value);
  const unopened = CONTENTS.samplePacks.filter(
    (path) => !library.items.value.some(({ name }) => name === baseName(path)),
  );
  function choose(value: string) {
    if (unopened.includes(value)) openPacks([fromSite(value)]);
    else base.value = value;
  }
  function remove() {
    if (!confirm(`Remove ${base.value} from this browser?`)) return;
    forgetPack(base.value);
    base.value = CONTENTS.packs[0]!.id;
  }
  return (
    <>
      <h2>Your group's rules</h2>
      <label class="field">
        <span>Start from</span>
        <select value={base.value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          <PackOptions />
          <optgroup label="Samples">
            {unopened.map((path) => (
              <option value={path}>{baseName(path)}</option>
            ))}
          </optgroup>
        </select>
      </label>
      <div class="row">
        <FileButton onFiles={openPacks}>Open a pack file…</FileButton>
        {isOwn && <button onClick={remove}>Remove</button>}
      </div>
    </>
  );
}

function Result({ file, last }: { file?: PackFile; last?: PackFile }) {
  const { name, changes } = filled.value;
  const problems = Object.entries(last?.problems ?? {});
  const count = Object.keys(changes).length;
  async function use() {
    await keepPacks([fromText(fileName.value, file!.text!)]);
    desk.change({ rules: [fileName.value], rulesStay: true });
    goTo("check");
    say(`Checking under ${fileName.value}. It is in every “Rules” list now.`);
  }
  return (
    <>
      <label class="field">
        <span>Name of your pack</span>
        <input type="text" value={name} onInput={({ currentTarget }) => fill({ name: currentTarget.value })} />
      </label>
      <div role="status">
        {problems.map(([key, problem]) => (
          <p class="problem">{key ? `${key}: ${problem}` : sentence(problem)}.</p>
        ))}
        {last?.text && (
          <p class="soft">
            {sentence(count ? counted(count, "change") : "no changes")}. Fingerprint <code>{last.fingerprint}</code>:
            your opponent's reports should show the same.
          </p>
        )}
      </div>
      {last?.text && <pre aria-label="Pack file">{last.text}</pre>}
      {base.value.endsWith(".toml") && <p class="soft">Send {base.value} along with it, since it builds on that.</p>}
      <div class="row">
        <button class="primary" disabled={!file?.text} onClick={use}>
          Use these rules
        </button>
        <button disabled={!file?.text} onClick={() => download(fileName.value, file!.text!)}>
          Download pack
        </button>
        <button
          disabled={!file?.text}
          onClick={() => download(fileName.value.replace(/toml$/, "md"), file!.agreement!)}
        >
          Download agreement
        </button>
        <button
          disabled={!count}
          onClick={() => confirm("Undo all your changes to this pack?") && fill({ changes: {} })}
        >
          Reset
        </button>
      </div>
    </>
  );
}

function Pack({ section, search, problems }: { section: Section; search: string; problems: Record<string, string> }) {
  const found = (...texts: string[]) => texts.join(" ").toLowerCase().includes(search.trim().toLowerCase());
  const rules = section.rules.filter((rule: Rule) => found(rule.id, rule.source, rule.summary));
  const fields = section.fields.filter((field) => found(field.key, field.label, field.help));
  return (
    <section>
      <h2>{section.name}</h2>
      {section.credit && <p class="soft">Credit: {section.credit}</p>}
      {fields.length > 0 && (
        <details class="card shared" open={search !== "" || fields.every(({ value }) => typeof value === "boolean")}>
          <summary>Settings of the whole pack ({fields.length})</summary>
          <Settings fields={fields} problems={problems} />
        </details>
      )}
      {rules.length > 0 && (
        <ul class="card">
          {rules.map((rule) => (
            <RuleRow key={rule.id} rule={rule} problems={problems} />
          ))}
        </ul>
      )}
      {!rules.length && !fields.length && <p class="soft">Nothing here matches.</p>}
    </section>
  );
}

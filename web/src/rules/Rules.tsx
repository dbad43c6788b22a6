import { useState } from "preact/hooks";
import type { PackFile, Problems, Section } from "../bridge";
import { chooseRulesForNextFiles } from "../check/desk";
import { ask } from "../engine";
import { baseName, download, fromSite, fromText } from "../files";
import { forgetPack, keepPacks, library } from "../library";
import { say } from "../notices";
import { FileButton, PackOptions } from "../parts";
import { useAnswer } from "../useAnswer";
import { goTo } from "../views";
import { counted, sentence } from "../words";
import { RuleRow, Settings } from "./Fields";
import { base, fileName, fill, filled, openPacks } from "./form";
import "./rules.css";

export function Rules() {
  const request = { base: base.value, packs: library.items.value };
  const inputs = Object.values(request);
  const form = useAnswer(() => ask("packForm", request, "form"), inputs);
  const made = useAnswer(() => ask("packFile", { ...request, ...filled.value }, "pack"), [...inputs, filled.value]);
  const problems = made.answer?.problems ?? {};
  return (
    <div class="rules">
      <aside class="card">
        <Start />
        {!form.refusal && <Result file={made.answer?.file} problems={problems} stale={made.stale} />}
      </aside>
      {form.stale ? (
        <progress aria-label="Reading the rules" />
      ) : form.answer ? (
        <Form sections={form.answer} problems={problems} />
      ) : (
        <p class="verdict error" role="alert">
          {form.refusal}
        </p>
      )}
    </div>
  );
}

function Form({ sections, problems }: { sections: Section[]; problems: Problems }) {
  const [search, setSearch] = useState("");
  return (
    <div>
      <input
        type="search"
        aria-label="Find a rule"
        placeholder="Find a rule"
        value={search}
        onInput={({ currentTarget }) => setSearch(currentTarget.value)}
      />
      {sections.map((section) => (
        <Pack key={section.name} section={section} search={search} problems={problems} />
      ))}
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
      <p class="soft">
        Untick the rules that you do not play, and change the numbers. The result is a pack: a small file to share with
        your opponent.
      </p>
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

function Result({ file, problems, stale }: { file?: PackFile; problems: Problems; stale: boolean }) {
  const { name, changes } = filled.value;
  const count = Object.keys(changes).length;
  return (
    <>
      <label class="field">
        <span>Name of your pack</span>
        <input type="text" value={name} onInput={({ currentTarget }) => fill({ name: currentTarget.value })} />
      </label>
      <div role="status">
        {Object.entries(problems).map(([key, problem]) => (
          <p class="problem">{key ? `${key}: ${problem}` : sentence(problem)}.</p>
        ))}
        {file && (
          <p class="soft">
            {sentence(count ? counted(count, "change") : "no changes")}. Fingerprint <code>{file.fingerprint}</code>:
            your opponent's reports should show the same.
          </p>
        )}
      </div>
      {file && <pre aria-label="Pack file">{file.text}</pre>}
      {base.value.endsWith(".toml") && <p class="soft">Send {base.value} along with it, since it builds on that.</p>}
      <div class="row">
        <Uses file={stale ? undefined : file} />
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

function Uses({ file }: { file?: PackFile }) {
  const name = fileName.value;
  async function use({ text }: PackFile) {
    await keepPacks([fromText(name, text)]);
    chooseRulesForNextFiles([name]);
    goTo("check");
    say(`Checking under ${name}. It is in every “Rules” list now.`);
  }
  return (
    <>
      <button class="primary" disabled={!file} onClick={() => file && use(file)}>
        Use these rules
      </button>
      <button disabled={!file} onClick={() => file && download(name, file.text)}>
        Download pack
      </button>
      <button
        disabled={!file}
        title="The rules in words, for both players to read"
        onClick={() => file && download(name.replace(/toml$/, "md"), file.agreement)}
      >
        Download agreement
      </button>
    </>
  );
}

function Pack({ section, search, problems }: { section: Section; search: string; problems: Problems }) {
  const found = (...texts: string[]) => texts.join(" ").toLowerCase().includes(search.trim().toLowerCase());
  const rules = section.rules.filter((rule) => found(rule.id, rule.source, rule.summary));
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

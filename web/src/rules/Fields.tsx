import type { Field, Problems, Rule, Tone } from "../bridge";
import { Prose } from "../parts";
import { counted, dotted, sentence } from "../words";
import { isChanged, setValue, valueOf } from "./form";

export function RuleRow({ rule, problems }: { rule: Rule; problems: Problems }) {
  const groupIsOff = rule.group !== null && !valueOf(rule.group);
  const on = !groupIsOff && valueOf(rule.enabled) === true;
  const changed = [rule.enabled, rule.verdict, ...rule.fields].some(isChanged);
  // Groups mostly change numbers. The other settings are readings, which need the explanation beside them.
  const numbers = rule.fields.filter((field) => field.numeric);
  const readings = rule.fields.filter((field) => !field.numeric);
  return (
    <li class={`rule ${on ? "" : "off"} ${changed ? "changed" : ""}`} data-rule={rule.id}>
      <label class="tick">
        <input type="checkbox" checked={on} disabled={groupIsOff} onChange={() => setValue(rule.enabled, !on)} />
        <span>
          <Prose text={sentence(rule.summary)} />
          <small>{dotted(rule.source, rule.id, groupIsOff && `off with “${rule.group?.label}”`)}</small>
        </span>
      </label>
      {on && numbers.length > 0 && <Settings fields={numbers} problems={problems} />}
      <details>
        <summary>More about this rule{readings.length > 0 && `, and ${counted(readings.length, "setting")}`}</summary>
        {rule.explanation.split(/\n\n+|\n(?=- )/).map((paragraph) => (
          <p>
            <Prose text={paragraph} />
          </p>
        ))}
        <Settings fields={[...readings, rule.verdict]} problems={problems} />
        <div class="settings">
          <Example title="Legal" tone="clean" log={rule.legal} />
          <Example title="Illegal" tone="broken" log={rule.illegal} />
        </div>
      </details>
    </li>
  );
}

export function Settings({ fields, problems }: { fields: Field[]; problems: Problems }) {
  return (
    <div class="settings">
      {fields.map((field) => (
        <div key={field.key} class={`setting ${isChanged(field) ? "changed" : ""}`}>
          <Control field={field} invalid={field.key in problems} />
          <small id={`about-${field.key}`}>
            {problems[field.key] && <strong class="problem">{sentence(problems[field.key]!)}. </strong>}
            <Prose text={sentence(field.help)} />
            {field.numeric && field.value && isChanged(field) && <strong> Was {field.value}.</strong>}
          </small>
        </div>
      ))}
    </div>
  );
}

function Control({ field, invalid }: { field: Field; invalid: boolean }) {
  const value = valueOf(field);
  const label = sentence(field.label);
  const shared = { name: field.key, "aria-describedby": `about-${field.key}` };
  if (typeof value === "boolean") {
    return (
      <label class="tick">
        <input type="checkbox" {...shared} checked={value} onChange={() => setValue(field, !value)} />
        {label}
      </label>
    );
  }
  if (Array.isArray(value)) {
    const toggle = (choice: string) =>
      setValue(field, value.includes(choice) ? value.filter((each) => each !== choice) : [...value, choice]);
    return (
      <fieldset {...shared}>
        <legend>{label}</legend>
        {field.choices.map((choice) => (
          <label class="tick">
            <input type="checkbox" checked={value.includes(choice)} onChange={() => toggle(choice)} />
            {choice}
          </label>
        ))}
      </fieldset>
    );
  }
  const onInput = (event: { currentTarget: { value: string } }) => setValue(field, event.currentTarget.value);
  return (
    <label class={`field ${field.numeric ? "short" : ""}`}>
      <span>{label}</span>
      {field.choices.length ? (
        <select {...shared} value={value} onInput={onInput}>
          {[...new Set([field.value as string, ...field.choices])].map((choice) => (
            <option value={choice}>{choice || "as the rule has it"}</option>
          ))}
        </select>
      ) : field.long ? (
        <textarea {...shared} rows={5} spellcheck={false} aria-invalid={invalid} value={value} onInput={onInput} />
      ) : (
        <input
          type="text"
          {...shared}
          inputMode={field.numeric ? "numeric" : "text"}
          aria-invalid={invalid}
          value={value}
          onInput={onInput}
        />
      )}
    </label>
  );
}

function Example({ title, tone, log }: { title: string; tone: Tone; log: string | null }) {
  return log ? (
    <figure class={tone}>
      <figcaption>{title}</figcaption>
      <pre>{log}</pre>
    </figure>
  ) : null;
}

/** Controls that several views share. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { NamedBytes } from "./bridge";
import { fromDisk } from "./files";
import { library } from "./library";

export const counted = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function FileButton(props: {
  children: ComponentChildren;
  primary?: boolean;
  onFiles(files: Promise<NamedBytes>[]): void;
}) {
  const input = useRef<HTMLInputElement>(null);
  function take() {
    const files = [...input.current!.files!];
    if (files.length) props.onFiles(files.map(fromDisk));
    input.current!.value = ""; // so that choosing the same file again counts
  }
  return (
    <>
      <button class={props.primary ? "primary" : ""} onClick={() => input.current!.click()}>
        {props.children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}

export function PackOptions() {
  const own = library.items.value;
  return (
    <>
      {own.length > 0 && (
        <optgroup label="Your packs">
          {own.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </optgroup>
      )}
      <optgroup label="Built in">
        {CONTENTS.packs.map(({ id, name }) => (
          <option value={id}>{name}</option>
        ))}
      </optgroup>
    </>
  );
}

export function RulesChoice({ rules, onChange }: { rules: string[]; onChange(rules: string[]): void }) {
  const value = rules.join(" + ");
  const listed = [...CONTENTS.packs.map(({ id }) => id), ...library.items.value.map(({ name }) => name), ""];
  return (
    <label class="field">
      <span>Rules</span>
      <select value={value} onChange={({ currentTarget }) => onChange([currentTarget.value].filter(Boolean))}>
        <option value="">The game's usual rules</option>
        {!listed.includes(value) && <option value={value}>{value}</option>}
        <PackOptions />
      </select>
    </label>
  );
}

export function IconButton(props: { label: string; icon: string; disabled?: boolean; onClick(): void }) {
  return (
    <button class="icon" aria-label={props.label} title={props.label} disabled={props.disabled} onClick={props.onClick}>
      {props.icon}
    </button>
  );
}

/** Controls that several views share. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { NamedBytes } from "./bridge";
import { download, fromDisk } from "./files";
import { library } from "./library";
import { complain } from "./notices";

export function FileButton(props: {
  children: ComponentChildren;
  primary?: boolean;
  onFiles(files: Promise<NamedBytes>[]): void;
}) {
  const input = useRef<HTMLInputElement>(null);
  function take({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const files = [...(currentTarget.files ?? [])];
    if (files.length) props.onFiles(files.map(fromDisk));
    currentTarget.value = ""; // so that choosing the same file again counts
  }
  return (
    <>
      <button class={props.primary ? "primary" : ""} onClick={() => input.current?.click()}>
        {props.children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}

export function CopyButton({ text, title, children }: { text: string; title?: string; children: string }) {
  const [copied, setCopied] = useState<string>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      download("copy.txt", text);
      complain("This browser does not let the page copy, so the text was downloaded instead.");
    }
  }
  // Both labels take up room, so that the buttons beside it keep their places.
  return (
    <button class="copy" title={title} aria-live="polite" onClick={copy} onBlur={() => setCopied(undefined)}>
      <span aria-hidden={copied === text}>{children}</span>
      <span aria-hidden={copied !== text}>✓ Copied</span>
    </button>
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

/** The auditor writes plain text with `code` in it. */
export function Prose({ text }: { text: string }) {
  return text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part));
}

export function IconButton(props: { label: string; icon: string; disabled?: boolean; onClick(): void }) {
  return (
    <button class="icon" aria-label={props.label} title={props.label} disabled={props.disabled} onClick={props.onClick}>
      {props.icon}
    </button>
  );
}

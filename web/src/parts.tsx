/** Controls that several views share. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { NamedBytes } from "./bridge";
import { download, fromDisk } from "./files";
import { type Game, suits } from "./games/games";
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

/** Returns whether it could. */
export async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    download("copy.txt", text);
    complain("This browser does not let the page copy, so the text was downloaded instead.");
    return false;
  }
}

export function focusAndSelect(element: HTMLInputElement | null) {
  element?.focus();
  element?.select();
}

export function CopyButton({ text, title, children }: { text: string; title?: string; children: string }) {
  const [copied, setCopied] = useState<string>();
  const take = async () => (await copy(text)) && setCopied(text);
  // Both labels take up room, so that the buttons beside it keep their places.
  return (
    <button class="copy" title={title} aria-live="polite" onClick={take} onBlur={() => setCopied(undefined)}>
      <span aria-hidden={copied === text}>{children}</span>
      <span aria-hidden={copied !== text}>✓ Copied</span>
    </button>
  );
}

/** With a `game`, only the built-in packs that suit it. */
export function PackOptions({ game, chosen }: { game?: Game; chosen: string[] }) {
  const own = library.items.value.filter(({ name, removed }) => !removed || chosen.includes(name));
  const builtIn = CONTENTS.packs.filter((pack) => !game || suits(game, pack.game) || chosen.includes(pack.id));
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
        {builtIn.map(({ id, name }) => (
          <option value={id}>{name}</option>
        ))}
      </optgroup>
    </>
  );
}

export function RulesChoice({ game, onChange }: { game: Game; onChange(rules: string[]): void }) {
  const value = game.rules.join(" + ");
  const listed = [...CONTENTS.packs.map(({ id }) => id), ...library.items.value.map(({ name }) => name), ""];
  return (
    <label class="field">
      <span>Rules</span>
      <select
        value={value}
        onChange={({ currentTarget }) => onChange(currentTarget.value.split(" + ").filter(Boolean))}
      >
        <option value="">The game's usual rules</option>
        {!listed.includes(value) && <option value={value}>{value}</option>}
        <PackOptions game={game} chosen={game.rules} />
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

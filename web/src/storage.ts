/** State that outlives a reload. It stays in this browser, and each tab follows the others' changes. */
import { type Signal, batch, computed, signal } from "@preact/signals";
import * as idb from "idb-keyval";

const PREFIX = "pbem-auditor:";

/** Whatever the browser has refused to store. It is still in this tab's memory. */
const unsaved = signal(new Set<string>());
export const isAllSaved = computed(() => unsaved.value.size === 0);

function note(key: string, isSaved: boolean) {
  if (unsaved.peek().has(key) !== isSaved) return;
  unsaved.value = new Set(isSaved ? [...unsaved.peek()].filter((each) => each !== key) : [...unsaved.peek(), key]);
}

type Area = "localStorage" | "sessionStorage";

export function readText<T>(name: string, area: Area = "localStorage"): T | undefined {
  try {
    return JSON.parse(window[area].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeText(name: string, value: unknown, area: Area = "localStorage") {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + name);
    else window[area].setItem(PREFIX + name, JSON.stringify(value));
    note(name, true);
  } catch {
    note(name, false);
  }
}

/** For text. It is written at once, so that a reload straight after a keystroke loses nothing. */
export function keptText<T>(name: string, initial: T, area: Area = "localStorage"): Signal<T> {
  let stored = readText<T>(name, area) ?? initial;
  const kept = signal(stored);
  kept.subscribe((value) => {
    if (value !== stored) writeText(name, (stored = value), area);
  });
  window.addEventListener("storage", ({ key, storageArea }) => {
    if (key === PREFIX + name && storageArea === window[area]) kept.value = stored = readText<T>(name) ?? initial;
  });
  return kept;
}

/** For lists. A change shows at once, and is made anew to what is stored, so that it undoes no other tab's. */
export class KeptList<T> {
  private readonly stored = signal<T[]>([]);
  private readonly pending = signal<((items: T[]) => T[])[]>([]);
  readonly items = computed(() => this.pending.value.reduce((items, changed) => changed(items), this.stored.value));
  readonly isStored = computed(() => this.pending.value.length === 0);
  readonly loaded: Promise<void>;
  private readonly key: string;
  private readonly otherTabs: BroadcastChannel;
  private work = Promise.resolve();

  constructor(name: string) {
    this.key = PREFIX + name;
    this.otherTabs = new BroadcastChannel(this.key);
    this.otherTabs.onmessage = () => this.inTurn(() => this.load());
    this.loaded = this.inTurn(() => this.load());
  }

  /** `changed` may be called several times, and so must do nothing but return the new list. */
  change(changed: (items: T[]) => T[]) {
    this.pending.value = [...this.pending.value, changed];
    return this.inTurn(() => this.save());
  }

  private inTurn(step: () => Promise<void>) {
    return (this.work = this.work.then(step));
  }

  private async save() {
    const changes = this.pending.value;
    let result: T[] = [];
    try {
      await idb.update<T[]>(this.key, (kept = []) => (result = changes.reduce((items, change) => change(items), kept)));
    } catch {
      return note(this.key, false);
    }
    batch(() => {
      this.stored.value = result;
      this.pending.value = this.pending.value.slice(changes.length);
    });
    note(this.key, true);
    this.otherTabs.postMessage(null);
  }

  private async load() {
    this.stored.value = (await readValue<T[]>(this.key.slice(PREFIX.length))) ?? this.stored.value;
  }
}

const inMemory = new Map<string, unknown>();

/** For what never changes, such as a file's bytes. */
export async function writeValue(name: string, value: unknown) {
  try {
    await idb.set(PREFIX + name, value);
    note(name, true);
  } catch {
    inMemory.set(name, value);
    note(name, false);
  }
}

export async function readValue<T>(name: string): Promise<T | undefined> {
  try {
    return (inMemory.get(name) as T) ?? (await idb.get<T>(PREFIX + name));
  } catch {
    return undefined; // Nothing was kept. The player is told when something should be.
  }
}

export async function deleteValue(name: string) {
  inMemory.delete(name);
  try {
    await idb.del(PREFIX + name);
  } catch {
    // Then it was never stored.
  }
}

/** State that outlives a reload. It stays in this browser, and each tab follows the others' changes. */
import { type Signal, signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import { complain } from "./notices";

const PREFIX = "pbem-auditor:";
const cannotKeep = () => complain("This browser will not store your work, so download whatever you want to keep.");

/** For text. It is written at once, so that a reload straight after a keystroke loses nothing. */
export function keptText<T>(name: string, initial: T): Signal<T> {
  const key = PREFIX + name;
  function read(): T {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  }
  let stored = read();
  const kept = signal(stored);
  kept.subscribe((value) => {
    try {
      if (value !== stored) localStorage.setItem(key, JSON.stringify((stored = value)));
    } catch {
      cannotKeep();
    }
  });
  window.addEventListener("storage", (event) => event.key === key && (kept.value = stored = read()));
  return kept;
}

/** For lists that hold files, which may be large. */
export class KeptList<T> {
  readonly items = signal<T[]>([]);
  readonly loaded: Promise<void>;
  private readonly key: string;
  private readonly otherTabs: BroadcastChannel;

  constructor(name: string) {
    this.key = PREFIX + name;
    this.otherTabs = new BroadcastChannel(this.key);
    this.otherTabs.onmessage = () => this.load();
    this.loaded = this.load();
  }

  async change(changed: (items: T[]) => T[]) {
    await this.loaded;
    const items = changed(this.items.value);
    try {
      await set(this.key, items);
      this.otherTabs.postMessage(null);
    } catch {
      cannotKeep();
    }
    this.items.value = items;
  }

  private async load() {
    try {
      this.items.value = (await get<T[]>(this.key)) ?? [];
    } catch {
      // Nothing was kept. The player is told when something should be.
    }
  }
}

/** State that outlives a reload. It stays in this browser, and each tab follows the others' changes. */
import { type Signal, signal } from "@preact/signals";
import { get, update } from "idb-keyval";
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
    if (value === stored) return;
    stored = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      cannotKeep();
    }
  });
  window.addEventListener("storage", (event) => {
    if (event.key === key) kept.value = stored = read();
  });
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
    try {
      await update<T[]>(this.key, (kept = []) => changed(kept));
      this.otherTabs.postMessage(null);
    } catch {
      cannotKeep();
    }
    this.items.value = changed(this.items.value);
  }

  private async load() {
    try {
      this.items.value = (await get<T[]>(this.key)) ?? [];
    } catch {
      // Nothing was kept. The player is told when something should be.
    }
  }
}

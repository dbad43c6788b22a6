/** The page's side of the worker: a queue of questions, and how far it has got with them. */
import { signal } from "@preact/signals";
import type { Calls, Message, Question } from "./bridge";

/** The question was dropped because the player said stop, or asked a newer one. */
export class Dropped extends Error {}

interface Job extends Question {
  topic?: string;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

type State = { kind: "loading"; fraction: number } | { kind: "ready" } | { kind: "broken"; reason: string };

export const state = signal<State>({ kind: "loading", fraction: 0 });

let worker: Worker | undefined;
let running: Job | undefined;
let waiting: Job[] = [];

export function start() {
  worker?.terminate();
  state.value = { kind: "loading", fraction: 0 };
  worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Message>) => receive(data);
  worker.onerror = (event) => receive({ kind: "broken", reason: event.message ?? "its script could not be fetched" });
}

/** Of the questions on one `topic`, only the newest is answered. */
export function ask<Name extends keyof Calls>(name: Name, request: Parameters<Calls[Name]>[0], topic?: string) {
  if (topic) drop(topic);
  return new Promise<ReturnType<Calls[Name]>>((resolve, reject) => {
    waiting.push({ name, request, topic, resolve, reject });
    advance();
  });
}

export function drop(topic: string) {
  for (const job of [running, ...waiting]) if (job?.topic === topic) job.reject(new Dropped());
  waiting = waiting.filter((job) => job.topic !== topic);
}

/** Python cannot be interrupted on a plain static host, so it is started afresh. */
export function stop() {
  for (const job of [running, ...waiting]) job?.reject(new Dropped());
  running = undefined;
  waiting = [];
  start();
}

function receive(message: Message) {
  switch (message.kind) {
    case "loading":
      // Other downloads go on after one has failed.
      if (state.value.kind === "loading") state.value = message;
      break;
    case "ready":
      state.value = message;
      break;
    case "answer":
      settle(JSON.parse(message.json));
      break;
    case "broken":
      if (running) {
        settle({
          refusal: `The auditor failed, which is no fault of the turn's, and was restarted: ${message.reason}`,
        });
        start();
      } else {
        state.value = message;
      }
  }
  advance();
}

function settle({ result, refusal }: { result?: unknown; refusal?: string }) {
  if (refusal) running?.reject(new Error(refusal));
  else running?.resolve(result);
  running = undefined;
}

function advance() {
  if (running || state.value.kind !== "ready") return;
  running = waiting.shift();
  if (running) worker?.postMessage({ name: running.name, request: running.request } satisfies Question);
}

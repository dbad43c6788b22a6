/** Runs Python off the page's thread, and answers one question at a time. */
import type { Message, Question } from "./bridge";

declare const self: DedicatedWorkerGlobalScope;
declare const DOWNLOAD_BYTES: number;

const HOME = "/auditor";
const beside = (path: string) => new URL(path, self.location.href).href;
const tell = (message: Message) => self.postMessage(message);
const giveUp = (error: unknown) => tell({ kind: "broken", reason: String(error).trim().split("\n").at(-1)! });

/** Pyodide fetches its own files and reports no progress, so count what passes through `fetch`. */
function watchDownloads() {
  const plainFetch = self.fetch.bind(self);
  let received = 0;
  async function count(response: Response) {
    const reader = response.body!.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      received += part.value.length;
      tell({ kind: "loading", fraction: received / DOWNLOAD_BYTES });
    }
  }
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url} could not be fetched (${response.status})`);
      count(response.clone()).catch(giveUp);
      return response;
    } catch (error) {
      giveUp(error); // Pyodide would only log it, and wait for ever.
      throw error;
    }
  };
}

async function start() {
  watchDownloads();
  const { loadPyodide }: typeof import("pyodide") = await import(beside("pyodide/pyodide.mjs"));
  const [pyodide, archive] = await Promise.all([
    loadPyodide({ indexURL: beside("pyodide/"), env: { HOME, PYTHONPATH: HOME } }),
    fetch(beside("python.tar.xz")).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "xztar", { extractDir: HOME });
  pyodide.FS.chmod(`${HOME}/.cache/pbem-auditor`, 0o700); // the auditor trusts its cache only in a private folder
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const { call } = pyodide.pyimport("web.bridge");
  self.onmessage = ({ data: { name, request } }: MessageEvent<Question>) => {
    try {
      const converted = pyodide.toPy(request);
      tell({ kind: "answer", json: call(name, converted) });
      converted.destroy();
    } catch (error) {
      giveUp(error);
    }
  };
  tell({ kind: "ready" });
}

start().catch(giveUp);

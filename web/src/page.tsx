import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { Check, addPost } from "./check/Check";
import { add } from "./check/desk";
import * as engine from "./engine";
import { fromDisk } from "./files";
import { keepForOffline, newerBuild, switchToNewerBuild, worksOffline } from "./installation";
import { notice } from "./notices";
import { IconButton } from "./parts";
import { Rules, openPacks } from "./rules/Rules";
import { VIEWS, goTo, view } from "./views";
import { Write } from "./write/Write";
import "./page.css";

const dragging = signal(false);

function Page() {
  const View = { check: Check, write: Write, rules: Rules }[view.value];
  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" /> Turn auditor
        </h1>
        <nav>
          {Object.entries(VIEWS).map(([name, title]) => (
            <a href={`#${name}`} aria-current={view.value === name ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <Readiness />
      <main tabIndex={-1}>
        <View />
      </main>
      <footer>
        pbem-auditor {CONTENTS.version} · Nothing leaves this browser{worksOffline.value && " · Works offline"}
      </footer>
      <Notice />
      {dragging.value && <div class="dropping">Drop to check</div>}
    </>
  );
}

function Readiness() {
  const state = engine.state.value;
  if (state.kind === "broken") {
    return (
      <div class="banner error" role="alert">
        The auditor could not start: {state.reason}. <button onClick={engine.start}>Try again</button>
      </div>
    );
  }
  if (state.kind === "loading") {
    return (
      <label class="loading">
        {state.fraction < 1 ? "Loading the auditor…" : "Starting the auditor…"}
        {state.fraction < 1 ? <progress key="known" value={state.fraction} /> : <progress />}
      </label>
    );
  }
  return (
    newerBuild.value && (
      <div class="banner notice">
        A newer version is ready, and your drafts will be kept. <button onClick={switchToNewerBuild}>Reload</button>
      </div>
    )
  );
}

function Notice() {
  return (
    <div class="toasts" aria-live="polite">
      {notice.value && (
        <p class={`toast ${notice.value.isProblem ? "error" : "clean"}`}>
          <span>{notice.value.text}</span>
          <IconButton icon="×" label="Dismiss" onClick={() => (notice.value = null)} />
        </p>
      )}
    </div>
  );
}

function take(files: File[]) {
  if (view.value === "rules" && files.every(({ name }) => /\.toml/i.test(name))) return openPacks(files.map(fromDisk));
  goTo("check");
  add(files.map(fromDisk));
}

/** Listens before the editor can, which would pour a dropped file into the draft. */
function onFileDrag(type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) {
  function listener(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    handle(event);
  }
  addEventListener(type, listener, { capture: true });
}

onFileDrag("dragover", () => (dragging.value = true));
onFileDrag("dragleave", (event) => (dragging.value = event.relatedTarget !== null));
onFileDrag("drop", (event) => {
  dragging.value = false;
  take([...event.dataTransfer!.files]);
});

document.addEventListener("paste", ({ clipboardData, target }) => {
  if (view.value !== "check" || !clipboardData || (target as Element).closest("input, textarea")) return;
  const text = clipboardData.getData("text/plain");
  if (clipboardData.files.length) take([...clipboardData.files]);
  else if (text.trim()) addPost(text);
});

engine.start();
// Only once Python has started, so that its files come from the browser's cache and are not fetched twice.
const stopWaiting = effect(() => {
  if (engine.state.value.kind !== "ready") return;
  stopWaiting();
  keepForOffline();
});
render(<Page />, document.getElementById("page")!);

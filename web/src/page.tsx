import { effect } from "@preact/signals";
import { render } from "preact";
import "./page.css";
import { keepAudited } from "./check/audit";
import { Check } from "./check/Check";
import { dragging, receiveFilesIn } from "./dropping";
import * as engine from "./engine";
import { takeUnreadPosts } from "./games/arrivals";
import { GameBar } from "./games/GameBar";
import { games } from "./games/games";
import { migrate } from "./games/migration";
import { keepForOffline, newerBuild, switchToNewerBuild, worksOffline } from "./installation";
import { library } from "./library";
import { notice } from "./notices";
import { IconButton, Prose } from "./parts";
import { Rules } from "./rules/Rules";
import { isAllSaved } from "./storage";
import { VIEWS, view } from "./views";
import { Write } from "./write/Write";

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
      {!isAllSaved.value && (
        <div class="banner error" role="alert">
          This browser will not store your work, and it goes when this tab closes. Export your game to keep it.
        </div>
      )}
      <GameBar />
      <main tabIndex={-1}>
        <View />
      </main>
      <footer>
        pbem-auditor {CONTENTS.version} · Nothing leaves this browser{worksOffline.value && " · Works offline"}
      </footer>
      <Notice />
      {dragging.value && <div class="dropping">Drop your files</div>}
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
        A newer version is ready, and your games will be kept. <button onClick={switchToNewerBuild}>Reload</button>
      </div>
    )
  );
}

function Notice() {
  const action = notice.value?.action;
  return (
    <div class="toasts" aria-live="polite">
      {notice.value && (
        <p class={`toast ${notice.value.isProblem ? "error" : "clean"}`}>
          <span>
            <Prose text={notice.value.text} />
          </span>
          {action && <button onClick={() => ((notice.value = null), action.run())}>{action.label}</button>}
          <IconButton icon="×" label="Dismiss" onClick={() => (notice.value = null)} />
        </p>
      )}
    </div>
  );
}

async function start() {
  engine.start();
  // Only once Python has started, so that its files come from the browser's cache and are not fetched twice.
  const stopWaiting = effect(() => {
    if (engine.state.value.kind !== "ready") return;
    stopWaiting();
    keepForOffline();
  });
  await Promise.all([library.loaded, games.loaded]);
  await migrate();
  takeUnreadPosts();
  keepAudited();
  receiveFilesIn(document);
  render(<Page />, document.getElementById("page")!);
  document.getElementById("unsupported")?.remove();
}

start();

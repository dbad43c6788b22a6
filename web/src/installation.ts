/** Has the service worker keep the page for use offline, and notices a newer build. */
import { signal } from "@preact/signals";

export const worksOffline = signal(false);
export const newerBuild = signal<ServiceWorker | null>(null);

export async function keepForOffline() {
  // Browsers offer this only over HTTPS or on loopback, and not in every private window.
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => undefined);
  if (!registration) return;
  const look = () => {
    // On a first visit the only build waits for a moment too.
    newerBuild.value = registration.active ? registration.waiting : null;
  };
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", watch);
  navigator.serviceWorker.addEventListener("controllerchange", look);
  watch();
  look();
  await navigator.serviceWorker.ready;
  worksOffline.value = true;
}

export function switchToNewerBuild() {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  newerBuild.value?.postMessage("take over");
}

// The page's side of service-worker.js.
import { tell } from "../overlays.js";
import { pause, register } from "./download.js";

const FIRST_WAIT_MS = 500;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let isStarted = false;

export const offline = {
  get hasUpdate() {
    return Boolean(registration?.waiting && navigator.serviceWorker.controller);
  },

  get words() {
    if (registration?.active) return "The app works offline.";
    return isSecureContext
      ? "The app is not stored for offline use yet."
      : "Offline use needs an https address.";
  },

  /** @param {() => void} onChange */
  async start(onChange) {
    if (isStarted || !("serviceWorker" in navigator)) return;
    isStarted = true;
    const { serviceWorker } = navigator;
    serviceWorker.onmessage = () => tell("Close this app's other tabs first.");
    registration = await register();
    // A first download can break off, and the browser does not try again by itself.
    for (let wait = FIRST_WAIT_MS; !registration?.active; wait *= 2) {
      await pause(wait);
      registration = await register();
    }
    const watch = () => registration?.installing?.addEventListener("statechange", onChange);
    registration?.addEventListener("updatefound", watch);
    watch();
    onChange();
    // An app on the home screen is seldom loaded anew, which is when the browser would look by itself.
    const look = () => document.hidden || registration?.update().catch(() => {});
    document.addEventListener("visibilitychange", look);
    if (serviceWorker.controller) look();
    document.documentElement.dataset.offline = "ready";
  },

  update() {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration?.waiting?.postMessage("take over");
  },
};

// The page's side of service-worker.js.
import { tell } from "../overlays.js";
import { register } from "./download.js";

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
    const watch = () => registration?.installing?.addEventListener("statechange", onChange);
    registration?.addEventListener("updatefound", watch);
    watch();
    onChange();
    // An app on the home screen is seldom loaded anew, which is when the browser would look by itself.
    const look = () => document.hidden || registration?.update().catch(() => {});
    document.addEventListener("visibilitychange", look);
    if (serviceWorker.controller) look();
    await serviceWorker.ready;
    document.documentElement.dataset.offline = "ready";
  },

  update() {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration?.waiting?.postMessage("take over");
  },
};

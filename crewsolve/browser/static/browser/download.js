// On a first visit the service worker fetches the whole build, and the engines then start from its copy.
import { HOME } from "./build.js";

const LONGEST_SILENCE_MS = 20_000;
const LOOK_EVERY_MS = 50;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((go) => setTimeout(go, milliseconds));

export const register = () =>
  navigator.serviceWorker?.register(new URL("service-worker.js", HOME)).catch(() => undefined);

/**
 * Ends too if nothing can be kept, or if the service worker falls silent.
 * The engines then fetch their files themselves.
 * @param {(share: number) => void} onProgress
 */
export async function download(onProgress) {
  if (navigator.serviceWorker?.controller) return;
  const registration = await register();
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  const isOver = () => !worker || ["activated", "redundant"].includes(worker.state);
  const progress = new BroadcastChannel(HOME.pathname);
  let heardAt = Date.now();
  progress.onmessage = ({ data }) => {
    heardAt = Date.now();
    onProgress(data);
  };
  while (!isOver() && Date.now() - heardAt < LONGEST_SILENCE_MS) await pause(LOOK_EVERY_MS);
  progress.close();
}

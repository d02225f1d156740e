// On a first visit the service worker fetches the whole build, and the engines then start from its copy.
import { HOME } from "./build.js";

export const register = () =>
  navigator.serviceWorker?.register(new URL("service-worker.js", HOME)).catch(() => undefined);

/**
 * Ends too if nothing can be kept. The engines then fetch their files themselves.
 * @param {(share: number) => void} onProgress
 */
export async function download(onProgress) {
  if (navigator.serviceWorker?.controller) return;
  const registration = await register();
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  const isOver = () => !worker || ["activated", "redundant"].includes(worker.state);
  const progress = new BroadcastChannel(HOME.pathname);
  progress.onmessage = ({ data }) => onProgress(data);
  while (!isOver()) await new Promise((go) => worker?.addEventListener("statechange", go, { once: true }));
  progress.close();
}

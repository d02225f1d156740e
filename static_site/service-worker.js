// Keeps one whole build for offline use. The build puts VERSION, PAGE and FILES in front of this.
// A new build waits until no tab of the old one is left, so the two never work on one campaign at once.
/* global VERSION, PAGE, FILES */

const HOME = new URL("./", location.href);
const FAMILY = `crewsolve ${HOME.pathname} `;
const CACHE = FAMILY + VERSION;
const BUFFER_BYTES = 1 << 17;
const LONGEST_SILENCE_MS = 15_000;

addEventListener("install", (event) => event.waitUntil(keepAll()));

// This fails if a file is missing or cut short, as while a host is being updated, or if nothing more arrives.
// The next try gets the rest.
async function keepAll() {
  const [cache, progress] = [await caches.open(CACHE), new BroadcastChannel(HOME.pathname)];
  const total = Object.values(FILES).reduce((sum, size) => sum + size);
  const downloads = new AbortController();
  let [arrived, silence] = [0, 0];
  const count = (bytes) => {
    clearTimeout(silence);
    silence = setTimeout(() => downloads.abort(), LONGEST_SILENCE_MS);
    arrived += bytes;
    progress.postMessage(arrived / total);
  };
  const keep = async ([path, size]) => {
    if (await cache.match(path)) return count(size);
    const { ok, body, headers } = await fetch(path, { signal: downloads.signal });
    const whole = new Blob(await partsOf(body, size, count));
    if (!ok || whole.size !== size) throw new Error(`The host has not all of ${path}.`);
    await cache.put(path, new Response(whole, { headers: { "Content-Type": headers.get("Content-Type") } }));
  };
  const stalled = new Promise((_, fail) => downloads.signal.addEventListener("abort", fail));
  count(0);
  await Promise.race([Promise.all(Object.entries(FILES).map(keep)), stalled]);
}

// Read through one buffer where the browser can. Or else the build stays in the page's memory for a while.
async function partsOf(body, size, count) {
  let reader;
  try {
    reader = body.getReader({ mode: "byob" });
  } catch {
    reader = body.getReader();
  }
  const parts = [];
  for (let buffer = new ArrayBuffer(Math.min(size + 1, BUFFER_BYTES)); ; ) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) return parts;
    count(value.length);
    parts.push(new Blob([value]));
    buffer = value.buffer;
  }
}

addEventListener("activate", (event) => {
  const dropOthers = async () => {
    const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
    await Promise.all(others.map((name) => caches.delete(name)));
  };
  event.waitUntil(dropOthers().then(() => clients.claim()));
});

addEventListener("message", async ({ source }) => {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => isPage(url)).length > 1) source.postMessage("other tabs");
  else skipWaiting();
});

addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  if (mode === "navigate" && isPage(url)) {
    event.respondWith(new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  } else if (url.startsWith(`${HOME}${VERSION}/`)) {
    const kept = caches.match(url, { cacheName: CACHE, ignoreVary: true });
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  }
});

const isPage = (url) => [HOME.pathname, `${HOME.pathname}index.html`].includes(new URL(url).pathname);

// Keeps one whole build for offline use. The build puts VERSION, PAGE and FILES in front of this.
// A new build waits until no tab of the old one is left, so the two never work on one campaign at once.
/* global VERSION, PAGE, FILES */

const HOME = new URL("./", location.href);
const FAMILY = `crewsolve ${HOME.pathname} `;
const CACHE = FAMILY + VERSION;

addEventListener("install", (event) => {
  // If a file is missing or differs, as while a host is being updated, this fails and is tried again later.
  const requests = Object.entries(FILES).map(([path, integrity]) => new Request(path, { integrity }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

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

// Keeps one whole version of the site, and serves nothing else in its place.
// scripts/site.sh puts VERSION and FILES, each file's path and hash, before this line.

const PREFIX = `overtone ${registration.scope} `;
const CACHE = PREFIX + VERSION;

// A file of another version fails its hash, and then this version is not installed at all.
async function install() {
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]) => {
    const response = await fetch(path, { integrity, cache: "no-cache" });
    // A copy forgets any redirect, which a browser would refuse for a page.
    await cache.put(path, new Response(response.body, response));
  };
  await Promise.all(Object.entries(FILES).map(keep));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function respond(request) {
  const { pathname } = new URL(request.url);
  const page = pathname.endsWith("/") ? "index.html" : ".html";
  const find = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });
  return (await find(pathname)) ?? (await find(pathname + page)) ?? fetch(request);
}

// Another tab would go on running the old version beside the new files, so it must close first.
async function takeOver(asker) {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  const own = tabs.filter((tab) => tab.url.startsWith(registration.scope));
  if (own.length > 1) asker.postMessage("other tabs");
  else await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(takeOver(event.source)));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(registration.scope)) {
    event.respondWith(respond(event.request));
  }
});

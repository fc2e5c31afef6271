// Keeps Play for when there is no connection. `PLAN` comes from the script that imports this one.
//
// It stores two pages and their files, and fetches them without cookies: nothing that it holds is
// anybody's. The network comes first, so a phone that has one never sees an old version.
/* global PLAN */

const CACHE = "vuk-play";
const PATIENCE_MS = 4000;

const isFile = (address) => PLAN.folders.some((folder) => address.startsWith(folder));

async function store(headers) {
  const options = { credentials: "omit", cache: "no-cache", headers };
  const fetched = async (address) => {
    const response = await fetch(address, options);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return [address, response.clone(), await response.text()];
  };
  const pages = await Promise.all([PLAN.home, PLAN.away].map(fetched));
  const named = pages.flatMap(([, , html]) => [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map((found) => found[1]));
  const files = new Set([...PLAN.files, ...named.filter(isFile)]);
  // All or nothing, so that the page and its scripts are of one version.
  const all = [...pages, ...(await Promise.all([...files].map(fetched)))];
  const cache = await caches.open(CACHE);
  await Promise.all(all.map(([address, response]) => cache.put(address, response)));
}

const stored = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

// A connection that is there in name only must not keep the children waiting.
async function networkOr(request, address) {
  const spare = await stored(address);
  if (!spare) return fetch(request);
  const answer = fetch(request).then((response) => (response.status < 500 ? response : spare), () => spare);
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, spare))]);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// Play says in which language it is, each time that it opens.
self.addEventListener("message", (event) => {
  event.waitUntil(store({ "Accept-Language": event.data.language }).catch(() => {}));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method === "GET" && (pathname + search === PLAN.home || isFile(pathname))) {
    event.respondWith(networkOr(request, pathname));
  } else if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(async () => (await stored(PLAN.away)) ?? Response.error()));
  }
});

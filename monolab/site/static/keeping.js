// The service worker's first half: it keeps a copy of each file, for when there is no network.
// JupyterLite's own follows it in the same file, since a site can have only one.
//
// The network is always asked first, so a rebuilt site arrives as it would with no service worker.
{
  const { scope } = self.registration;
  const copies = () => caches.open(`monolab ${scope}`);
  const isOurs = (address) => address.startsWith(scope) || /\/pyodide\/v[\d.]+\//.test(address);
  // A file has one copy, whatever its edition. Old ones would crowd out students' work.
  const keyOf = (address) => address.replace(/[?#].*/, "").replace(/-[0-9a-f]{12}\.tgz$/, ".tgz");

  const keep = async (address, response) => {
    if (response.status === 200) await (await copies()).put(keyOf(address), response);
  };
  const copyOf = async (address) => (await copies()).match(keyOf(address), { ignoreVary: true });

  const answer = async (event) => {
    const { request } = event;
    const response = await fetch(request).catch(() => null);
    if (!response) return (await copyOf(request.url)) ?? Response.error();
    event.waitUntil(keep(request.url, response.clone()).catch(() => {})); // There may be no room.
    return response;
  };

  self.addEventListener("fetch", (event) => {
    const { method, url } = event.request;
    if (method === "GET" && isOurs(url) && !url.endsWith("/service-worker-heartbeat")) event.respondWith(answer(event));
  });

  // offline.js names the files that a page fetched before this was running.
  self.addEventListener("message", (event) => {
    const keepFromBrowser = async (address) => keep(address, await fetch(address, { cache: "force-cache" }));
    event.waitUntil(Promise.allSettled((event.data.keep ?? []).filter(isOurs).map(keepFromBrowser)));
  });
}

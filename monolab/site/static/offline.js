// Starts the service worker, so that the page opens next time with no network. Plain http has none.

const { serviceWorker } = navigator;
// JupyterLite's notebooks register this very address, and would replace any other.
const ADDRESS = new URL("../service-worker.js?enableCache=false", import.meta.url);
const PATIENCE = 3000;

async function start() {
  const isFirstVisit = !serviceWorker.controller;
  await serviceWorker.register(ADDRESS);
  const { active } = await serviceWorker.ready;
  if (!isFirstVisit) return;
  active.postMessage({ keep: [location.href] });
  const passOn = (list) => {
    const missed = list.getEntries().filter(({ workerStart }) => !workerStart);
    active.postMessage({ keep: missed.map(({ name }) => name) });
  };
  new PerformanceObserver(passOn).observe({ type: "resource", buffered: true });
}

// Python's large files wait for this, or they would not be kept. The page opens whatever happens.
window.monolabOffline = Promise.race([start().catch(() => {}), new Promise((go) => setTimeout(go, PATIENCE))]);

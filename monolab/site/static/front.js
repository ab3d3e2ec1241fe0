// The front page: it ends the tab's sitting, and has "Clear this computer".

const { monolab } = window;
const WORDS = {
  question: "Remove all of this site's saved games, lesson work and notebooks from this browser, for " +
    "everyone who has used it? This cannot be undone.",
  unclaimed: "This browser also has work from an earlier monolab, which nobody has claimed. It may " +
    "belong to another site on this host. Remove that too?",
  done: "Done. No work of this site is left in this browser.",
  doneButEarlier: "Done. Only the unclaimed work from an earlier monolab is left.",
  failed: "Not all of it could be removed. Close this site's other tabs, and try again.",
};
// JupyterLite's own, with its settings and the notebooks of the first release.
const DATABASE = `JupyterLite Storage - ${new URL(".", location.href).pathname}`;

// Whoever comes next may be someone else. The Back button can bring the page back without loading it.
// A student in a class signs out instead, or they would need their passphrase between every two pages.
const standUp = () => monolab.live?.state().student || monolab.sit(null);
if (performance.getEntriesByType("navigation")[0]?.type !== "reload") standUp();
addEventListener("pageshow", ({ persisted }) => persisted && standUp());

function removeDatabase(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.deleteDatabase(name);
    request.onsuccess = resolve;
    request.onerror = request.onblocked = reject;
  });
}

async function clear() {
  if (!confirm(WORDS.question)) return "";
  const isAll = monolab.removeEveryone(() => confirm(WORDS.unclaimed));
  await removeDatabase(DATABASE);
  return isAll ? WORDS.done : WORDS.doneButEarlier;
}

document.getElementById("clear").addEventListener("click", async () => {
  document.getElementById("cleared").textContent = await clear().catch(() => WORDS.failed);
});

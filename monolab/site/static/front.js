// "Clear this computer": removes the games, records and notebooks that this browser keeps.

const QUESTION = "Remove all saved games, lesson work and notebooks from this browser, for everyone " +
  "who has used it? This cannot be undone.";
const NOTEBOOKS = `JupyterLite Storage - ${new URL(".", location.href).pathname}`;

function removeDatabase(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.deleteDatabase(name);
    request.onsuccess = resolve;
    request.onerror = request.onblocked = reject;
  });
}

// A page that is still open would save its work again.
async function isOpenElsewhere() {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return held.some((lock) => lock.name.startsWith("monolab-"));
}

async function clear() {
  if (await isOpenElsewhere()) return "Close this site's other tabs first, then press it again.";
  if (!confirm(QUESTION)) return "";
  for (const storage of [localStorage, sessionStorage]) {
    for (const key of Object.keys(storage)) {
      if (key.startsWith("monolab")) storage.removeItem(key);
    }
  }
  await removeDatabase(NOTEBOOKS);
  return "Done. No work is left in this browser.";
}

document.getElementById("clear").addEventListener("click", async () => {
  const failed = () => "Not all of it could be removed. Close this site's other tabs, and try again.";
  document.getElementById("cleared").textContent = await clear().catch(failed);
});

// Offers the notebooks that the first release kept in JupyterLite's database, which knew no students.

const { pack, slot } = window.monolabFiles;
const NAME = `JupyterLite Storage - ${new URL("..", import.meta.url).pathname}`;

// Opens the database for one transaction, if it is there.
function transact(mode, action) {
  const request = indexedDB.open(NAME);
  request.onupgradeneeded = () => request.transaction.abort();
  request.onerror = (event) => event.preventDefault();
  request.onsuccess = ({ target: { result: database } }) => {
    const stores = ["files", "checkpoints"].filter((store) => database.objectStoreNames.contains(store));
    if (stores.includes("files")) action(database.transaction(stores, mode));
    database.close();
  };
}

function offer(file) {
  const value = pack(file);
  const forget = () => transact("readwrite", (transaction) => {
    for (const store of transaction.objectStoreNames) transaction.objectStore(store).delete(file.path);
  });
  const saved = new Date(file.last_modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const work = value ? { fields: { ...slot(file.path), value, replaces: {} }, forget } : { file: bytesOf(file) };
  window.monolab.offerEarlier({ ...work, name: file.path, title: saved });
}

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return format === "json" ? JSON.stringify(content) : content;
}

transact("readonly", (transaction) => {
  transaction.objectStore("files").getAll().onsuccess = ({ target: { result: files } }) =>
    files.filter(({ type }) => type !== "directory").forEach(offer);
});

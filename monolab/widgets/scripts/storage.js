// The browser's own storage, in which all of our keys share one prefix.

const STORE = "monolab:";

function readStore(watched) {
  const entries = attempt(() => Object.entries(localStorage), [])
    .filter(([key]) => key.startsWith(STORE))
    .map(([key, text]) => [key.slice(STORE.length), text]);
  return Object.fromEntries(entries.filter(([key]) => watched(key)));
}

// Whether it worked. A text of null removes the key.
function writeStore(key, text) {
  return attempt(() => {
    if (text === null) localStorage.removeItem(STORE + key);
    else localStorage.setItem(STORE + key, text);
    return true;
  }, false);
}

function canStore() {
  return writeStore("trial", "") && writeStore("trial", null);
}

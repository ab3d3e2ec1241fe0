// The one store: students' logs, in the browser's own storage. classwork/work/log.py describes them.
//
// Each entry has a key of its own, so that no tab can overwrite what another has written:
//
//     monolab-2:ROOT:work/STUDENT/ASSIGNMENT/WRITER.TIME
//
// 2 is the version of this layout, and ROOT the path of the site or the Jupyter server. The storage
// is localStorage, since a write to it has happened by the time that the next event is handled.

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

function rootPath() {
  const config = document.getElementById("jupyter-config-data");
  const root = config?.dataset.jupyterLiteRoot ?? attempt(() => JSON.parse(config.text).baseUrl);
  return new URL((root ?? "/").replace(/\/?$/, "/"), location.href).pathname;
}

const SCOPE = `monolab-2:${rootPath()}:`;
// What the browser refused to keep. It lasts as long as the page, and goes into a download.
const unsaved = new Map();

const announce = (name, detail) => dispatchEvent(new CustomEvent(`monolab-${name}`, { detail }));
const read = (key) => unsaved.get(key) ?? attempt(() => localStorage.getItem(SCOPE + key), null);

function write(key, text) {
  try {
    localStorage.setItem(SCOPE + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  if (unsaved.size) announce("room");
}

function erase(key) {
  attempt(() => localStorage.removeItem(SCOPE + key));
  if (unsaved.delete(key)) announce("room");
}

function keysUnder(prefix) {
  const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(SCOPE));
  const keys = [...stored.map((key) => key.slice(SCOPE.length)), ...unsaved.keys()];
  return keys.filter((key) => key.startsWith(prefix));
}

function retryUnsaved() {
  for (const [key, text] of [...unsaved]) write(key, text);
  announce("room");
}

const keyOf = ({ student, assignment, writer, time }) => `work/${student}/${assignment}/${writer}.${time}`;
const parsed = (text) => attempt(() => JSON.parse(text), null);

function entriesOf(student, assignment) {
  const prefix = `work/${student}/${assignment ? `${assignment}/` : ""}`;
  const entries = keysUnder(prefix).map((key) => parsed(read(key))).filter(Boolean);
  return entries.sort((one, other) => one.time - other.time);
}

// The new ones go in first, so that there is no moment with neither. Nor is an entry given up for
// one that the browser has no room for, unless giving it up makes the room.
function save(added, obsolete = []) {
  for (const entry of added) {
    if (read(keyOf(entry)) === null) write(keyOf(entry), JSON.stringify(entry));
  }
  const earlier = obsolete.map(keyOf).filter((key) => !unsaved.has(key)).map((key) => [key, read(key)]);
  obsolete.map(keyOf).forEach(erase);
  announce("saved", { entries: added });
  if (!unsaved.size) return;
  retryUnsaved();
  if (unsaved.size) earlier.forEach(([key, text]) => text && write(key, text));
}

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const WRITER = newId();
let lastTime = 0;

// An entry of this page's own, which is later than `after`.
function newEntry(fields, after = 0) {
  lastTime = Math.max(Date.now(), lastTime + 1, after);
  return { key: "", ...fields, writer: WRITER, time: lastTime };
}

// For each writer, the latest time in any of these version vectors.
function merged(vectors) {
  const pairs = vectors.flatMap((vector) => Object.entries(vector));
  return Object.fromEntries(pairs.sort((one, other) => one[1] - other[1]));
}

const supersedes = (entry, other) =>
  other.time < entry.time && (other.writer === entry.writer || other.time <= entry.replaces?.[other.writer]);

// For each key, the revisions that nothing replaces, the oldest first. The others are erased.
function revisions(student, assignment, kind) {
  const entries = entriesOf(student, assignment).filter((entry) => entry.kind === kind);
  const isObsolete = (other) => entries.some((entry) => entry.key === other.key && supersedes(entry, other));
  const byKey = new Map();
  for (const entry of entries) {
    if (isObsolete(entry)) save([], [entry]);
    else byKey.set(entry.key, [...(byKey.get(entry.key) ?? []), entry]);
  }
  return byKey;
}

// Keeps a revision in place of those that it was made from.
function revise(fields, bases) {
  const replaces = merged(bases.flatMap(({ replaces = {}, writer, time }) => [replaces, { [writer]: time }]));
  const entry = newEntry({ ...fields, replaces }, Math.max(0, ...Object.values(replaces)) + 1);
  save([entry], bases);
  return entry;
}

const drafts = new Map();

// Keeps a keystroke at once, since a reload would not wait for Python. `base` is the revision that
// Python would make of the text on show.
function saveDraft(base, value) {
  const slot = JSON.stringify([base.student, base.assignment, base.kind, base.key]);
  const before = drafts.get(slot);
  const replaces = merged([before?.replaces ?? {}, base.replaces]);
  const entry = newEntry({ ...base, value, replaces }, base.time);
  drafts.set(slot, entry);
  save([entry], before ? [before] : []);
  return entry;
}

addEventListener("storage", ({ key, newValue }) => {
  const entry = key?.startsWith(`${SCOPE}work/`) && parsed(newValue);
  if (entry) announce("entries", { entries: [entry] });
});

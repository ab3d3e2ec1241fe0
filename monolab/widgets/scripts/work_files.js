// A student's work in and out of the browser. classwork/work/files.py reads and writes the same file.

const FORMAT = "monolab record";
const VERSION = 3;
const MAX_BYTES = 10_000_000;
const ID = /^[\w-]{1,60}$/;
// Version 1 of the store was shared by every site of a host, and knew no students.
const EARLIER = /^monolab:(?:lesson\/\d+\/record\/\d+|play\/(.+)\.json|gradebook-chat|quiz-draft)$/;

class Refusal extends Error {}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Plain ASCII survives being saved again in any encoding. Gives a way to download the same again.
function downloadAll(student) {
  const entries = entriesOf(student).filter((entry) => !entry.private);
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = JSON.stringify({ format: FORMAT, version: VERSION, entries }).replace(/[^ -~]/g, escaped);
  const stem = `monolab all my work ${nameOf(student)}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  const send = () => download(`${stem}.json`, text);
  send();
  return send;
}

// The titles of quizzes that are not handed in. Such an attempt cannot leave the browser.
function openAttempts(student) {
  const entries = entriesOf(student);
  const latest = (kind, assignment) =>
    entries.findLast((entry) => entry.kind === kind && entry.assignment === assignment)?.value;
  const assignments = new Set(entries.map(({ assignment }) => assignment));
  return [...assignments].filter((each) => latest("attempt", each)).map((each) => latest("title", each));
}

function isEntry(entry) {
  const hasTexts = [entry?.kind, entry?.key, entry?.value].every((text) => typeof text === "string");
  const hasIds = hasTexts && [entry.student, entry.assignment, entry.writer].every((id) => ID.test(id ?? ""));
  return hasIds && Number.isSafeInteger(entry.time) && !entry.private;
}

// A record of version 1 or 2 is kept whole, as one entry, which Python reads as many.
function recordAsEntry(text) {
  const { lesson, student, name, title } = parsed(text) ?? {};
  if (![lesson, student].every(Number.isInteger)) return null;
  const fields = { assignment: String(lesson), kind: "record", value: text };
  return { fields, number: String(student), name: String(name ?? ""), title: String(title || lesson) };
}

// Gives the file's `student`, `name` and `entries` or, for an earlier version, its `fields`.
async function readFile(file) {
  if (file.size > MAX_BYTES) throw new Refusal(say("tooLarge", { file: file.name }));
  const text = (await file.text()).replaceAll("\u00a0", " ");
  const { format, version, entries } = parsed(text) ?? {};
  if (format === FORMAT && version > VERSION) throw new Refusal(say("newer", { file: file.name }));
  const record = format === FORMAT && version < VERSION && recordAsEntry(text);
  if (record) return record;
  const isWhole = format === FORMAT && Array.isArray(entries) && entries.every(isEntry);
  if (!isWhole || new Set(entries.map(({ student }) => student)).size !== 1) {
    throw new Refusal(say("damaged", { file: file.name }));
  }
  const names = entries.filter(({ assignment, kind }) => assignment === PROFILE && kind === "name");
  return { student: entries[0].student, name: names.at(-1)?.value ?? "", entries };
}

// It has a writer of its own, and so replaces nothing that this page has written.
function adopt(student, fields) {
  addEntries([{ ...newEntry({ student, ...fields }), writer: newId() }]);
}

const earlierKeys = () => attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith("monolab:"));

// More of it, which a site finds. Each has a `name`, a `title`, `fields`, and a way to `forget` it.
// One that is too large for the store has the contents of its `file`, in place of fields.
const otherEarlier = new Set();
const offerEarlier = (work) => otherEarlier.add(work);

// What an earlier release kept, and nobody here has yet claimed. It stays for the host's other sites.
function earlierWork() {
  const found = [];
  for (const key of earlierKeys()) {
    const [isWork, game] = key.match(EARLIER) ?? [];
    if (!isWork || read(`claimed/${key}`)) continue;
    const text = localStorage.getItem(key);
    const asEntry = { "monolab:gradebook-chat": chatAsEntry, "monolab:quiz-draft": quizAsEntry }[key] ?? recordAsEntry;
    const work = game ? gameAsEntry(game, parsed(text)?.text) : asEntry(text);
    if (work) found.push({ ...work, key });
  }
  return [...found, ...otherEarlier];
}

function gameAsEntry(name, save) {
  const players = parsed(save)?.players;
  const fields = { assignment: "games", kind: "game", key: name, value: save, replaces: {} };
  return Array.isArray(players) && { fields, name: players.join(", "), title: say("game") };
}

function quizAsEntry(value) {
  const fields = { assignment: "quiz-maker", kind: "draft", key: "file", value, replaces: {} };
  return { fields, name: say("teacher"), title: say("quizDraft") };
}

// Its first line named a tab.
function chatAsEntry(text) {
  const value = text.slice(text.indexOf("\n") + 1);
  const fields = { assignment: "gradebook", kind: "draft", key: "pasted chat", value, replaces: {} };
  return value && { fields, name: say("teacher"), title: say("chat") };
}

function claim(student, work) {
  adopt(student, work.fields);
  if (!otherEarlier.delete(work)) write(`claimed/${work.key}`, student);
  else if (!unsaved.size) work.forget();
}

function removeStudent(student) {
  leave();
  keysUnder(`work/${student}/`).forEach(erase);
  for (const key of keysUnder("claimed/").filter((each) => read(each) === student)) {
    attempt(() => localStorage.removeItem(key.slice("claimed/".length)));
    erase(key);
  }
  retryUnsaved();
}

// Unclaimed work of version 1 may be another site's, so it goes only if `alsoUnclaimed()` says so.
function removeEveryone(alsoUnclaimed) {
  students().forEach(({ student }) => removeStudent(student));
  leave();
  keysUnder("").forEach(erase);
  otherEarlier.clear();
  if (earlierWork().length && !alsoUnclaimed()) return false;
  earlierKeys().forEach((key) => localStorage.removeItem(key));
  return true;
}

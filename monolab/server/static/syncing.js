// Keeps the store and the class server in step, by union. syncing.py is the other half.

const BATCH = { entries: 200, characters: 300_000 };
const PAUSE = 250; // So that a word is one message, and not one for each letter.
const RETRY = 5000;
// Python may still save something for a student just after they have left.
const SETTLE = 3000;

const idOf = ({ assignment, writer, time }) => `${assignment}/${writer}.${time}`;
const isSent = (entry) => !entry.private && entry.writer !== "teacher";

const queued = new Set(); // Keys in the store.
const arrived = new Set();
let sending = null;
let sendTimer = null;
let trouble = null; // The server's last refusal.

function fromId(student, id) {
  const [, assignment, writer, time] = id.match(/^(.*)\/(.*)\.(\d+)$/);
  return { student, assignment, writer, time };
}

function receive(student, entries, obsolete = []) {
  for (const key of entries.map(keyOf)) {
    arrived.add(key);
    queued.delete(key);
  }
  save(entries, obsolete.map((id) => fromId(student, id)));
  if (entries.length) announce("entries", { entries });
}

async function catchUp(student, send) {
  const here = entriesOf(student).filter((entry) => !entry.private);
  const { entries, wanted } = await send("compare_work", { have: here.map(idOf) });
  const lacking = new Set(wanted);
  for (const entry of here) {
    if (!lacking.has(idOf(entry))) arrived.add(keyOf(entry)) && queued.delete(keyOf(entry));
    else if (isSent(entry)) queued.add(keyOf(entry)) && arrived.delete(keyOf(entry));
  }
  receive(student, entries);
}

// The first of these that fit in one message.
function batchOf(keys) {
  const batch = [];
  let characters = 0;
  for (const key of keys.slice(0, BATCH.entries)) {
    characters += read(key).length;
    if (batch.length && characters > BATCH.characters) break;
    batch.push(parsed(read(key)));
  }
  return batch;
}

function queuedOf(student) {
  for (const key of queued) if (read(key) === null) queued.delete(key);
  return [...queued].filter((key) => key.startsWith(`work/${student}/`));
}

// The small ones go first, so that a file for which the server has no room holds up no answer.
async function sendAll() {
  const student = seated;
  while (seated === student && server.isOpen() && queuedOf(student).length) {
    const keys = queuedOf(student);
    const small = keys.filter((key) => read(key).length < 20_000);
    const entries = batchOf(small.length ? small : keys);
    const { obsolete, refused } = await server.ask("add_work", { entries });
    entries.forEach((entry, place) => (queued.delete(keyOf(entry)), refused.includes(place) || arrived.add(keyOf(entry))));
    receive(student, [], obsolete);
  }
  trouble = null;
}

function sendQueued() {
  clearTimeout(sendTimer);
  sendTimer = null;
  sending ??= sendAll()
    .catch((error) => {
      trouble = error.kind === "offline" ? null : error;
      sendSoon(RETRY);
    })
    .finally(() => ((sending = null), announce("sync")));
  return sending;
}

function sendSoon(wait = PAUSE) {
  sendTimer ??= setTimeout(sendQueued, wait);
  announce("sync");
}

function queue({ detail }) {
  const isNew = (entry) => isSent(entry) && joinedAs(entry.student) && !arrived.has(keyOf(entry));
  const entries = detail.entries.filter(isNew);
  entries.forEach((entry) => queued.add(keyOf(entry)));
  if (entries.length) sendSoon();
}

// "arrived", "sending", "offline" or "refused".
function syncState() {
  if (!server.isOpen() || seated !== working()) return "offline";
  return queuedOf(seated).length ? (trouble ? "refused" : "sending") : "arrived";
}

function forget(student) {
  [...keysUnder(`work/${student}/`), `joined/${student}`].forEach(erase);
}

// Another class's server may have been started at this address. Then their work must wait here.
async function forgetIfRemoved(student) {
  if (joinedAs(student) && (await server.ask("is_removed", { student }))) forget(student);
}

// Delivers what a student has left here, and takes it off this computer. Their name stays, so that
// they can come back with no code, and so does a quiz that they have not handed in. Until they
// sign out or someone else is chosen, they may be in another tab, and it only delivers.
async function deliverFor(student) {
  const key = joinedAs(student).drop_key;
  const isAway = () => read("working") !== student && joinedAs(student)?.drop_key === key;
  const kept = new Set();
  const left = () => entriesOf(student).filter(isSent).map(keyOf).filter((each) => !arrived.has(each) && !kept.has(each));
  try {
    for (let isLast = false; !isLast; ) {
      const entries = batchOf(left());
      isLast = !entries.length;
      if (isLast && !isAway()) return;
      const { refused } = await server.ask("drop_off", { key, entries, is_last: isLast });
      entries.forEach((entry, place) => (refused.includes(place) ? kept : arrived).add(keyOf(entry)));
    }
  } catch (error) {
    if (error.kind === "unknown") await forgetIfRemoved(student);
    return;
  }
  if (!isAway()) return;
  const isSafe = (entry) => arrived.has(keyOf(entry)) || entry.writer === "teacher";
  save([], entriesOf(student).filter((entry) => entry.assignment !== PROFILE && isSafe(entry)));
  write(`joined/${student}`, JSON.stringify({ ...joinedAs(student), drop_key: undefined }));
}

let tidyTimer;

function tidySoon() {
  clearTimeout(tidyTimer);
  tidyTimer = setTimeout(async () => {
    for (const student of joinedHere()) {
      if (joinedAs(student)?.drop_key && student !== (entering ?? sitting)?.student) await deliverFor(student).catch(() => {});
    }
  }, SETTLE);
}

addEventListener("monolab-saved", queue);
addEventListener("monolab-entries", queue); // Another tab may close before it has sent its own.
addEventListener("monolab-student", tidySoon);
for (const event of ["pagehide", "visibilitychange"]) addEventListener(event, () => sendQueued());
server.on("work", ({ entries, obsolete }) => receive(entries[0].student, entries, obsolete));
server.on("open", () => (sendQueued(), tidySoon()));
server.on("lost", () => announce("sync"));

// Who is working. A student is a random ID, and their name is only an entry of their log.
//
// Each tab asks, and keeps the answer through reloads and links. It forgets it when someone else is
// chosen in any tab, when the student leaves, and after half an hour with no key or click.
// A student who has joined a class can be taken up only with a token from its server.

const PROFILE = "student";
const MAX_NAME = 60;
const IDLE = 30 * 60 * 1000;
const SITTING = `${SCOPE}sitting`;

let sitting = parsed(attempt(() => sessionStorage.getItem(SITTING)));

const working = () => sitting?.student ?? null;
const nameOf = (student) => entriesOf(student, PROFILE).findLast(({ kind }) => kind === "name")?.value;
const isKnown = (student) => keysUnder(`work/${student}/${PROFILE}/`).length > 0;
const hasJoined = (student) => read(`joined/${student}`) !== null;

// Everyone outside a class who has work in this browser, with when they last worked and on what.
function students() {
  const latest = new Map();
  for (const key of keysUnder("work/")) {
    const [, student, assignment, id] = key.split("/");
    const time = Number(id.split(".")[1]);
    if (!(latest.get(student)?.time >= time)) latest.set(student, { student, assignment, time });
  }
  const title = ({ student, assignment }) =>
    entriesOf(student, assignment).findLast(({ kind }) => kind === "title")?.value;
  return [...latest.values()]
    .map((last) => ({ ...last, name: nameOf(last.student), title: title(last) }))
    .filter(({ student, name }) => name && !hasJoined(student))
    .sort((one, other) => other.time - one.time);
}

function sit(student, token) {
  const isChange = student !== working();
  sitting = student ? { student, seen: Date.now(), token: isChange ? token : sitting.token } : null;
  attempt(() => sessionStorage.setItem(SITTING, JSON.stringify(sitting)));
  if (isChange) announce("student");
}

function takeUp(student, token) {
  if (hasJoined(student) && !token) return;
  write("working", student);
  sit(student, token);
  navigator.storage?.persist?.();
}

function giveName(student, name) {
  const after = Math.max(0, ...entriesOf(student, PROFILE).map(({ time }) => time + 1));
  addEntries([newEntry({ student, assignment: PROFILE, kind: "name", value: name }, after)]);
}

function addEntries(entries, obsolete) {
  save(entries, obsolete);
  announce("entries", { entries });
}

function leave() {
  erase("working");
  sit(null);
}

function checkSitting() {
  if (sitting && (read("working") !== working() || Date.now() - sitting.seen > IDLE)) sit(null);
}

checkSitting();
setInterval(checkSitting, 30_000);
addEventListener("storage", ({ key }) => [null, `${SCOPE}working`].includes(key) && checkSitting());
// The Back button may bring this page back as it was, after another has changed the sitting.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const now = parsed(attempt(() => sessionStorage.getItem(SITTING)));
  if (now?.student !== working()) sit(null);
  checkSitting();
  // It heard nothing while it was away, such as that a quiz was handed in.
  if (working()) announce("entries", { entries: entriesOf(working()) });
});
for (const activity of ["pointerdown", "keydown"]) {
  addEventListener(activity, () => (checkSitting(), sit(working())), { capture: true });
}

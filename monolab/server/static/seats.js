// A student's place in a class. It follows the students' script, and becomes `window.monolab.live`.
//
// The token that opens their work lasts only as long as the sitting. The store keeps, under
// joined/STUDENT, just their class's name and a key that can deliver work but read none.

const joinedAs = (student) => parsed(read(`joined/${student}`));
const joinedHere = () => keysUnder("joined/").map((key) => key.slice("joined/".length));

let seated = null; // Whom the server takes this tab for.
let entering = null; // A student who has signed in, and whose work is on its way.

const server = connectTo(rootPath(), async (send) => {
  seated = null;
  const { student, token } = entering ?? sitting ?? {};
  if (!token) return;
  try {
    const { class_name } = await send("resume", { token });
    write(`joined/${student}`, JSON.stringify({ ...joinedAs(student), class_name }));
  } catch (error) {
    if (error.kind !== "signed_out") throw error;
    return server.emit("signed_out", "away");
  }
  seated = student;
  await catchUp(student, send);
  if (entering?.student === student) takeUp(student, token);
  entering = null;
});

function liveState() {
  const student = sitting?.token ? working() : null;
  const { class_name = null } = joinedAs(student) ?? {};
  const is_ready = Boolean(student) && seated === student && server.isOpen();
  return { is_served: true, is_ready, student, name: student && nameOf(student), class_name };
}

// Takes up a student whom the server has let in. Their work is here before any page shows it.
function enter({ student, token, drop_key, class_name }) {
  sit(null);
  write(`joined/${student}`, JSON.stringify({ drop_key, class_name }));
  write("working", student);
  entering = { student, token };
  server.reopen();
  return new Promise((resolve, reject) => {
    const ended = new AbortController();
    const settle = (outcome) => (value) => (ended.abort(), outcome(value));
    server.on("open", settle(resolve), ended.signal);
    server.on("lost", settle(reject), ended.signal);
  });
}

// Another tab of this browser in which they are still working lets this one in too.
const otherTabs = new BroadcastChannel(SCOPE);
otherTabs.onmessage = ({ data }) => {
  checkSitting();
  if (data.wanted === working() && sitting?.token) otherTabs.postMessage({ given: sitting });
};

function tokenFromAnotherTab(student) {
  const signal = AbortSignal.timeout(300);
  otherTabs.postMessage({ wanted: student });
  return new Promise((resolve) => {
    otherTabs.addEventListener("message", ({ data }) => data.given?.student === student && resolve(data.given.token), { signal });
    signal.onabort = () => resolve(null);
  });
}

let toldState = "";

function tellState() {
  const state = liveState();
  if (JSON.stringify(state) !== toldState) server.emit("state", state);
  toldState = JSON.stringify(state);
}

server.on("open", () => (tellState(), liveState().is_ready && server.emit("ready")));
server.on("lost", () => ((entering = null), tellState()));
server.on("work", () => queueMicrotask(tellState));
server.on("signed_out", (why) => {
  const student = seated ?? (entering ?? sitting)?.student;
  seated = entering = null;
  // A tab that was away may be the only one whose sitting has ended.
  if (why !== "away" && read("working") === student) leave();
  sit(null);
  if (why === "removed") forget(student);
  askWho(line(say(`out_${why}`), "ml-who-alert"));
});

addEventListener("monolab-student", () => {
  const student = seated;
  tellState();
  if (!student || student === working()) return;
  // Other listeners have yet to save what was on the screen. Only then may the socket change hands.
  setTimeout(async () => {
    await sendQueued();
    if (seated === student && working() !== student && !entering) server.reopen();
  });
});

let teaching;

const live = {
  ask: server.ask,
  on: server.on,
  state: liveState,
  askWho,
  root: rootPath(),
  asTeacher: () => (teaching ??= connectAsTeacher(rootPath(), new URLSearchParams(location.search).get("class"))),
};

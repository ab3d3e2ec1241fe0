// "Who is working?" on a class server: a code, a name and a passphrase. It follows syncing.js.

Object.assign(WORDS, {
  code: "Type the class code that your teacher shows.",
  otherCode: "Not in the list? Type the class code.",
  join: "Join",
  noClass: "Work without a class",
  joinClass: "Join a class",
  pickName: "Press your name.",
  notListed: "If your name is not here, ask your teacher to add it.",
  isLocked: "This class is locked, so only those who have joined it can come in.",
  typeName: "Type your full name.",
  orTypeName: "New to this class? Type your full name.",
  next: "Next",
  back: "Back",
  hello: "Hello, {name}",
  choose: "Choose a passphrase, such as three short words. It keeps others out of your work. Do not use your school password.",
  passphrase: "Your passphrase",
  newPassphrase: "Your new passphrase",
  show: "Show what I type",
  come: "Come in",
  forgot: "I have forgotten it, or never chose one",
  nameTaken: "Someone in this class has joined as {name}. If that was not you, go back and add a middle name or an initial.",
  justTaken: "Someone has just joined as {name}, with another passphrase. If this is your name, ask your teacher.",
  askLead: "Choose a new passphrase. Your teacher will then let you in.",
  ask: "Ask my teacher",
  waiting: "Show your teacher this number",
  waitingLead: "You will come in as {name} as soon as they agree.",
  turnedAway: "You were not let in. Talk to your teacher.",
  cutOff: "The connection was lost while you waited. Ask again.",
  signOut: "Sign out",
  inClass: "You are in {class_name}.",
  arrived: "Sent",
  sending: "Sending",
  offline: "Offline",
  refused: "Not sent",
  arrivedInFull: "All your work has reached your teacher. You can carry on from any computer.",
  sendingInFull: "Your latest work is on its way to your teacher.",
  offlineInFull: "The class server cannot be reached. Carry on: your work is kept here, and will be sent by itself.",
  refusedInFull: "Your latest work has not reached your teacher, and is kept here. {why}",
  leftUnsent: "Some of the work of {name} has not been sent yet. It is hidden, and will go by itself when this site is next open here with the network back.",
  out_reset: "Your teacher has signed you out, and reset your passphrase. Your work is safe.",
  out_ended: "Your teacher has signed the class out. Your work is safe.",
  out_away: "You have been signed out.",
  out_removed: "Your teacher has taken you out of the class.",
  privacy: "Once you join a class, your work goes to your teacher's server, and nowhere else. On a shared computer, sign out when you finish.",
});

const MARKS = { arrived: "✓", sending: "…", offline: "!", refused: "!" };
const alertOf = ({ message }) => Object.assign(line(message, "ml-who-alert"), { role: "alert" });
const syncWords = () => say(`${syncState()}InFull`, { why: trouble?.message });

// A form of one box. It waits for `onValue`, and shows a refusal under the box with the text kept.
function boxForm(label, verb, properties, onValue) {
  const box = element("input", { required: true, autocomplete: "off", spellcheck: false, maxLength: 200, ...properties });
  const submit = element("button", { className: "ml-who-main" }, verb);
  const form = element("form", { className: "ml-join-form" }, element("label", {}, label, box), submit);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    form.querySelector("[role=alert]")?.remove();
    await onValue(box.value).catch((error) => (form.append(alertOf(error)), box.select()));
    submit.disabled = false;
  };
  return form;
}

// Not a password box, since a shared browser would offer to remember it for the next student.
function passphraseForm(label, verb, onValue) {
  const form = boxForm(label, verb, { className: "ml-join-secret", autocapitalize: "none" }, onValue);
  const shown = element("input", { type: "checkbox", onchange: () => form.classList.toggle("ml-join-shown", shown.checked) });
  form.append(element("label", { className: "ml-join-show" }, shown, say("show")));
  return form;
}

const isFrontPage = () => Boolean(document.getElementById("privacy"));
const focusBox = () => dialog.querySelector("form input").focus();

function askForCode(news) {
  const choice = (student) => {
    const words = element("span", {}, element("b", {}, nameOf(student)), element("small", {}, joinedAs(student).class_name));
    const made = element("button", { type: "button", onclick: () => comeBack(student) }, badge(student, nameOf(student)), words);
    forgetIfRemoved(student).then(() => joinedAs(student) || made.remove(), () => {});
    return made;
  };
  const known = joinedHere().filter(nameOf).sort((one, other) => nameOf(one).localeCompare(nameOf(other)));
  const form = boxForm(say(known.length ? "otherCode" : "code"), say("join"), { className: "ml-join-code", autocapitalize: "characters" }, findClass);
  const list = element("div", { className: "ml-who-list" }, ...known.map(choice));
  present(say("who"), news, known.length && line(say("chooseOwn")), list, form, row(button(say("noClass"), () => askWhoIsHere())));
  if (!known.length) focusBox();
}

// The teacher, who has come to make a quiz or to show a lesson, has no code to type.
function askWhoever(news) {
  if (news || isFrontPage() || !localStorage.getItem(teacherKey(rootPath()))) return askForCode(news);
  askWhoIsHere();
  dialog.querySelector(".ml-who-row").append(button(say("joinClass"), () => askForCode()));
}

async function comeBack(student) {
  const token = await tokenFromAnotherTab(student);
  if (token) return enter({ ...joinedAs(student), student, token }).then(() => working() && dialog.close(), (error) => askForCode(alertOf(error)));
  askPassphrase({ id: student, name: nameOf(student) }, () => askForCode());
}

async function findClass(code) {
  const found = await server.ask("find_class", { code });
  const back = () => findClass(code).catch((error) => askForCode(alertOf(error)));
  const pick = (student, note) => (student.is_taken ? askPassphrase(student, back, note) : joinAs(code, student.name, back));
  const typed = (name) => {
    const same = found.students.find((each) => each.name.toLowerCase() === name.toLowerCase());
    pick(same ?? { name }, same && line(say("nameTaken", { name }), "ml-who-small"));
  };
  const names = found.students.map((student) => button(student.name, () => pick(student)));
  const form = nameForm(say(names.length ? "orTypeName" : "typeName"), say("next"), "", typed);
  const rest = found.takes_names ? form : line(say(found.is_locked ? "isLocked" : "notListed"), "ml-who-small");
  const list = element("div", { className: "ml-who-list ml-join-names" }, ...names);
  present(found.name, names.length && line(say("pickName")), list, rest, row(button(say("back"), () => askForCode())));
  if (found.takes_names && !names.length) focusBox();
}

function joinAs(code, name, back) {
  const candidates = workOutside().sort((one, other) => isAlike(other.name, name) - isAlike(one.name, name));
  if (!candidates.length) return choosePassphrase(code, name, back);
  const next = (student) => choosePassphrase(code, name, () => joinAs(code, name, back), student);
  offerToBring(candidates, next, () => next());
}

function choosePassphrase(code, name, back, known_as) {
  const join = async (passphrase) => {
    try {
      await welcome(await server.ask("join", { code, name, passphrase, known_as }));
    } catch (error) {
      // The list of names was out of date.
      const { students = [] } = ["passphrase", "reset"].includes(error.kind) ? await server.ask("find_class", { code }) : {};
      const taken = students.find((each) => each.name.toLowerCase() === name.toLowerCase());
      if (!taken) throw error;
      askPassphrase(taken, back, alertOf({ message: say("justTaken", taken) }));
    }
  };
  present(say("hello", { name }), line(say("choose")), passphraseForm(say("newPassphrase"), say("join"), join), row(button(say("back"), back)));
  focusBox();
}

function askPassphrase(student, back, note) {
  const signIn = async (passphrase) => {
    try {
      await welcome(await server.ask("sign_in", { student: student.id, passphrase }));
    } catch (error) {
      if (error.kind === "reset") return askTeacher(student, back, alertOf(error));
      if (error.kind === "unknown") await forgetIfRemoved(student.id);
      throw error;
    }
  };
  const others = row(button(say("back"), back), button(say("forgot"), () => askTeacher(student, back)));
  present(say("hello", student), note, passphraseForm(say("passphrase"), say("come"), signIn), others);
  focusBox();
}

function askTeacher(student, back, news) {
  const ask = async (passphrase) => {
    const number = await server.ask("ask_teacher", { student: student.id, passphrase });
    const ended = new AbortController();
    const again = (key) => () => (ended.abort(), askTeacher(student, back, alertOf({ message: say(key) })));
    const stop = () => (ended.abort(), server.ask("stop_asking").catch(() => {}));
    server.on("let_in", (granted) => (ended.abort(), welcome(granted).catch((error) => askForCode(alertOf(error)))), ended.signal);
    server.on("turned_away", again("turnedAway"), ended.signal);
    server.on("lost", again("cutOff"), ended.signal);
    dialog.addEventListener("close", stop, { signal: ended.signal });
    present(say("waiting"), line(String(number), "ml-join-number"), line(say("waitingLead", student)), row(button(say("cancel"), () => (stop(), back()))));
  };
  present(say("hello", student), news, line(say("askLead")), passphraseForm(say("newPassphrase"), say("ask"), ask), row(button(say("back"), back)));
  focusBox();
}

async function welcome(granted) {
  await enter(granted);
  if (working() === granted.student) dialog.close();
}

function signOut() {
  const [student, name] = [working(), nameOf(working())];
  leave();
  const isUnsent = queuedOf(student).length && (!server.isOpen() || trouble);
  askForCode(isUnsent && line(say("leftUnsent", { name }), "ml-who-alert"));
}

function syncLight() {
  const light = element("button", { type: "button", className: "ml-sync", onclick: () => showMyWork() });
  const draw = () => {
    const state = syncState();
    if (light.dataset.state === state) return;
    light.dataset.state = state;
    light.title = syncWords();
    light.ariaLabel = say(state);
    light.replaceChildren(element("i", {}, MARKS[state]), element("span", {}, say(state)));
  };
  const follow = () => (light.isConnected ? draw() : removeEventListener("monolab-sync", follow));
  addEventListener("monolab-sync", follow);
  draw();
  return light;
}

classServer = {
  askWho: askWhoever,
  comeBack,
  barParts: () => [syncLight(), button(say("myWork"), () => showMyWork()), button(say("signOut"), signOut)],
  myWorkParts: () => ({
    lead: line(`${say("inClass", joinedAs(working()))} ${syncWords()}`, syncState() === "arrived" ? "" : "ml-who-alert"),
    action: workOutside().length && button(say("fromBefore"), () => offerToBring(workOutside(), bringLater, () => showMyWork())),
  }),
  offerFile(file, { name, entries }, back) {
    const add = () => bring(entries, false);
    present(say("bring"), line(say("fileFromOutside", { file, name })), row(button(say("bringIt"), add), button(say("cancel"), () => back(), "ml-who-main")));
  },
};

// The QR code leads to the front page, with the code after #join=.
function greetOnFrontPage() {
  if (!isFrontPage()) return;
  document.getElementById("privacy").textContent = say("privacy");
  const code = new URLSearchParams(location.hash.slice(1)).get("join");
  if (!code) return askOnce();
  history.replaceState(null, "", location.pathname);
  leave();
  findClass(code).catch((error) => askForCode(alertOf(error)));
}

addEventListener("DOMContentLoaded", greetOnFrontPage);
addEventListener("hashchange", greetOnFrontPage);

// The student's name on a page, and the dialogs behind it: "Who is working?" and "My work".

const WORDS = {
  who: "Who is working?",
  chooseOwn: "Press your name, but only if it is you.",
  lastOn: "{title}, {when}",
  newHere: "Not in the list? Type your full name.",
  firstHere: "Type your full name. Your work is kept under it, in this browser.",
  start: "Start",
  fromFile: "I have my work in a file",
  switch: "Switch",
  myWork: "My work",
  workOf: "The work of {name}",
  download: "Download all my work",
  downloaded: "The file is in this computer's downloads. Keep it where you can reach it, such as your school drive.",
  saveAndRemove: "Save it and take it off this computer",
  removed: "The work of {name} is off this computer. It is in the file that has just been downloaded, so take that with you.",
  again: "Download the file again",
  load: "Add work from my file",
  loaded: "The work in {file} has been added.",
  rename: "Correct the spelling of my name",
  name: "Your full name",
  save: "Save",
  close: "Close",
  cancel: "Cancel",
  fileOf: "{file} is the work of {name}.",
  fileOfOther: "{file} is the work of {name}. It was begun apart from the work that is open here, so the two stay apart.",
  fileOfNobody: "{file} has no name in it.",
  iAm: "I am {name}",
  mine: "This is mine",
  noName: "No name",
  earlier: "Earlier work",
  earlierLead: "This browser has work from before the site knew its students. Take only what is yours.",
  tooLargeToKeep: "Too large to keep: download it",
  game: "A game",
  quizDraft: "A quiz that was being made",
  teacher: "The teacher",
  chat: "Codes that were pasted into the gradebook",
  unfinished: "You have not handed in the quiz “{title}”. An unfinished quiz cannot leave this computer, so hand it in first.",
  abandon: "Give up the quiz, and take my work off",
  tooLarge: "{file} is too large to be a student's work. Is it the right file?",
  newer: "{file} is from a newer monolab. Ask your teacher to rebuild this site.",
  damaged: "{file} is damaged, or is not a student's work. Choose the file that you downloaded here.",
  full: "This browser has no room, or does not allow saving. Your latest work will be lost when this page closes: press My work, and download it.",
  evictable: "This browser may delete saved work when it is short of room, or after a week with no visit. A guest window forgets it on closing. Download your work to be safe.",
};

// What a class server's scripts put in place of parts of these screens.
let classServer = null;

const say = (key, fields = {}) => WORDS[key].replace(/{(\w+)}/g, (_, field) => fields[field]);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const button = (label, onclick, className = "") => element("button", { type: "button", onclick, className }, label);
const line = (words, className = "") => element("p", { className }, words);
const row = (...children) => element("div", { className: "ml-who-row" }, ...children);

// Its colour comes from the ID, and so tells apart two students with one name.
function badge(student, name) {
  const hue = [...student].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const style = `background: hsl(${hue} 60% 32%)`;
  return element("span", { className: "ml-who-badge", style, ariaHidden: "true" }, [...name][0]);
}

const dialog = element("dialog", { className: "ml-who-dialog" });
dialog.setAttribute("aria-labelledby", "ml-who-heading");
dialog.toggleAttribute("data-lm-suppress-shortcuts");

// The heading takes the focus, so that a stray Enter takes up nobody.
function present(heading, ...parts) {
  const title = element("h2", { id: "ml-who-heading", tabIndex: -1 }, heading);
  const close = button("×", () => dialog.close(), "ml-who-close");
  close.ariaLabel = say("close");
  dialog.replaceChildren(title, ...parts.filter(Boolean), close);
  if (!dialog.isConnected) document.body.append(dialog); // Moving it would end its being modal.
  if (!dialog.open) dialog.showModal();
  title.focus();
}

function nameForm(label, verb, value, onName) {
  const box = element("input", { value, required: true, pattern: ".*\\S.*", maxLength: MAX_NAME, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    onName(box.value.trim().replace(/\s+/g, " "));
  };
  const submit = element("button", { className: "ml-who-main" }, verb);
  return element("form", { onsubmit }, element("label", {}, label, box), submit);
}

function fileButton(label, back) {
  const picker = element("input", { type: "file", accept: ".json", hidden: true });
  picker.onchange = async () => {
    const [file] = picker.files;
    try {
      offerFile(file.name, await readFile(file), back);
    } catch (error) {
      back(line(error instanceof Refusal ? error.message : say("damaged", { file: file.name }), "ml-who-alert"));
    }
  };
  return element("span", {}, button(label, () => picker.click()), picker);
}

function begin(student) {
  takeUp(student);
  dialog.close();
}

function lastWorked(title, time) {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return title ? say("lastOn", { title, when }) : when;
}

const askWho = (news) => (classServer?.askWho ?? askWhoIsHere)(news);
const inClass = () => sitting?.token && classServer;

function askWhoIsHere(news) {
  const choice = ({ student, name, title, time }) => {
    const words = element("span", {}, element("b", {}, name), element("small", {}, lastWorked(title, time)));
    return element("button", { type: "button", onclick: () => begin(student) }, badge(student, name), words);
  };
  const known = students();
  const form = nameForm(say(known.length ? "newHere" : "firstHere"), say("start"), "", (name) => {
    const student = newId();
    giveName(student, name);
    begin(student);
    if (earlierWork().length) showEarlier();
  });
  const list = element("div", { className: "ml-who-list" }, ...known.map(choice));
  present(say("who"), news, known.length && line(say("chooseOwn")), list, form, row(fileButton(say("fromFile"), askWhoIsHere)));
  if (!known.length) form.querySelector("input").focus();
}

function offerFile(file, { student, name, entries, fields, number }, back) {
  const add = (owner) => (entries ? addEntries(entries) : adopt(owner, fields));
  const addToMine = () => {
    add(working());
    showMyWork(line(say("loaded", { file }), "ml-who-news"));
  };
  if (student && student === working()) return addToMine();
  if (student && inClass()) return classServer.offerFile(file, { name, entries }, back);
  if (classServer && hasJoined(student)) return classServer.comeBack(student);
  const beginAsOwner = () => {
    const owner = student ?? number;
    add(owner);
    if (!nameOf(owner)) giveName(owner, name || say("noName"));
    begin(owner);
  };
  const canBeMine = working() && !student;
  const whose = name ? (working() && student ? "fileOfOther" : "fileOf") : "fileOfNobody";
  const label = name && !canBeMine ? say("iAm", { name }) : say("mine");
  const yes = button(label, canBeMine ? addToMine : beginAsOwner, "ml-who-main");
  present(say("who"), line(say(whose, { file, name })), row(yes, button(say("cancel"), () => back())));
}

function showEarlier() {
  const offer = (work) => {
    const take = () => {
      if (work.file) return download(work.name, work.file);
      claim(working(), work);
      showEarlier();
    };
    const words = element("span", {}, element("b", {}, work.name || say("noName")), element("small", {}, work.title));
    return row(words, button(say(work.file ? "tooLargeToKeep" : "mine"), take));
  };
  const offers = earlierWork().map(offer);
  if (!offers.length) return dialog.close();
  const list = element("div", { className: "ml-who-earlier" }, ...offers);
  present(say("earlier"), line(say("earlierLead")), list, row(button(say("close"), () => dialog.close(), "ml-who-main")));
}

function saveAndRemove(student) {
  const name = nameOf(student);
  const again = downloadAll(student);
  removeStudent(student);
  // A browser may have asked where to save the file, and been told not to.
  askWho(element("div", { className: "ml-who-news" }, line(say("removed", { name })), button(say("again"), again)));
}

function askToRemove(student) {
  const [title] = openAttempts(student);
  if (!title) return saveAndRemove(student);
  const choices = row(button(say("cancel"), () => dialog.close(), "ml-who-main"), button(say("abandon"), () => saveAndRemove(student)));
  present(say("myWork"), line(say("unfinished", { title })), choices);
}

async function showMyWork(news) {
  const student = working();
  const isSafe = await navigator.storage?.persisted?.();
  const keep = () => {
    downloadAll(student);
    showMyWork(line(say("downloaded"), "ml-who-news"));
  };
  const rename = (name) => {
    giveName(student, name);
    showMyWork();
  };
  const joined = inClass() && classServer.myWorkParts();
  const actions = element(
    "div",
    { className: "ml-who-list" },
    button(say("download"), keep, "ml-who-main"),
    joined ? joined.action : button(say("saveAndRemove"), () => askToRemove(student)),
    fileButton(say("load"), showMyWork),
    earlierWork().length && button(say("earlier"), showEarlier),
  );
  if (joined) return present(say("workOf", { name: nameOf(student) }), news, joined.lead, actions);
  const spelling = element("details", {}, element("summary", {}, say("rename")), nameForm(say("name"), say("save"), nameOf(student), rename));
  present(say("workOf", { name: nameOf(student) }), news, actions, !isSafe && line(say("evictable"), "ml-who-small"), spelling);
}

function switchStudent() {
  leave();
  askWho();
}

// Keeps `bar` saying who is working, until `signal` aborts.
function showName(bar, signal) {
  const draw = () => {
    const student = working();
    const name = student && nameOf(student);
    const buttons = () => (inClass() ? classServer.barParts() : [button(say("myWork"), () => showMyWork()), button(say("switch"), switchStudent)]);
    const parts = name
      ? [badge(student, name), element("b", { title: name }, name), ...buttons()]
      : [button(say("who"), () => askWho(), "ml-who-main")];
    if (unsaved.size) parts.push(element("p", { className: "ml-who-alert", role: "alert" }, say("full")));
    const shown = JSON.stringify([student, name, unsaved.size > 0]);
    if (bar.shown !== shown) bar.replaceChildren(...parts);
    bar.shown = shown;
  };
  const renamed = ({ detail }) => detail.entries.some(({ assignment }) => assignment === PROFILE) && draw();
  bar.classList.add("ml-who");
  addEventListener("monolab-student", draw, { signal });
  addEventListener("monolab-room", draw, { signal });
  addEventListener("monolab-entries", renamed, { signal });
  draw();
}

let hasAsked = false;

// A page asks by itself only once. After that there is the button.
function askOnce() {
  if (!working() && !hasAsked) askWho();
  hasAsked = true;
}

addEventListener("monolab-student", () => working() || dialog.close());

// The tab on which the teacher looks after a class and its students. managing.py does what it asks.

import { listBoxes } from "./classes.js";
import { addTab, areNamesHidden, ask, button, classroom, dialog, download, element, notify, on, realName, redraw, students } from "./shell.js";

const panel = addTab({ id: "students", title: "Students", place: 90 });
const words = (...text) => element("p", {}, ...text);
const textBox = (value = "") => element("input", { type: "text", value, required: true, maxLength: 60, autocomplete: "off" });

function keyed(label, action, about = "") {
  const made = button(label, action);
  made.dataset.key = label + about.id;
  if (about) made.ariaLabel = `${label} ${about.name}`;
  return made;
}

function rename(heading, name, action) {
  const box = textBox(name);
  dialog(heading, [element("label", {}, "Name", box)], "Rename", () => action(box.value));
  box.select();
}

function reset({ id, name }) {
  const erases = element("input", { type: "checkbox" });
  const parts = [
    words("This signs them out everywhere, and forgets their passphrase. Their work stays. They choose a new passphrase, and you let them in."),
    element("label", { className: "tick" }, erases, "Someone else took this name. Delete the work under it for good, and make it free again."),
  ];
  dialog(`Reset ${name}?`, parts, "Reset", () => ask("reset_student", { student: id, erases_work: erases.checked }));
}

function remove({ id, name, is_taken }) {
  const action = () => ask("remove_student", { student: id });
  if (!is_taken) return action();
  dialog(`Remove ${name}?`, [words("All their work is deleted for good. To keep a copy, export the class first.")], "Remove", action, { isDanger: true });
}

function add() {
  const list = listBoxes("Names");
  dialog("Add students", list.parts, "Add", async () => {
    const names = await list.names();
    const added = await ask("add_students", { names });
    notify(added === names.length ? `Added: ${added}.` : `Added: ${added}. In the class already: ${names.length - added}.`);
  });
}

async function exportClass() {
  notify("Making the file…");
  const { name, content } = await ask("export_class");
  download(name, content);
  notify(`${name} is in your downloads.`);
}

function deleteClass() {
  const [{ name }, box] = [classroom(), textBox()];
  const parts = [words("Its students, work, quizzes and games are deleted for good. To keep a copy, export it first."), element("label", {}, `Type ${name} to confirm`, box)];
  const action = () => {
    if (box.value.trim().toLowerCase() !== name.toLowerCase()) throw new Error("That is not the name of the class.");
    return ask("delete_class");
  };
  dialog(`Delete ${name}?`, parts, "Delete for good", action, { isDanger: true });
}

// The link is copied or saved, and never shown, since this screen may be on the projector.
async function anotherComputer() {
  const link = await ask("new_teacher_link");
  const copy = () => {
    const put = (event) => (event.clipboardData.setData("text/plain", link), event.preventDefault());
    document.addEventListener("copy", put, { once: true });
    if (!document.execCommand("copy")) throw new Error("This browser did not allow copying.");
    notify("The link is on the clipboard.");
  };
  dialog("Sign in on another computer", [words("Send this link to yourself. It signs in one browser as the teacher, once, within the hour.")], "Copy the link", copy);
}

const confirmed = (heading, text, verb, name, fields) => () => dialog(heading, [words(text)], verb, () => ask(name, fields));

function rowOf(student) {
  const state = student.is_here ? "Here" : student.is_taken ? "Away" : "Not joined";
  const renameThem = () => rename(`Rename ${student.name}`, areNamesHidden() ? "" : realName(student.id), (name) => ask("rename_student", { student: student.id, name }));
  const actions = [keyed("Rename", renameThem, student), student.is_taken && keyed("Reset", () => reset(student), student), keyed("Remove", () => remove(student), student)];
  const name = element("th", { scope: "row" }, student.name);
  return element("tr", {}, name, element("td", { "data-state": state }, state), element("td", {}, element("div", { className: "row" }, actions)));
}

function draw() {
  const { name, is_locked } = classroom();
  const group = (heading, ...controls) => [element("h2", {}, heading), ...controls];
  const side = element(
    "aside",
    {},
    group(
      "Joining",
      keyed("Add students", add),
      Object.assign(keyed("Lock", () => ask("lock_class", { is_locked: !is_locked })), { textContent: is_locked ? "Unlock the class" : "Lock the class" }),
      element("small", {}, is_locked ? "Locked: nobody new can join." : "Anyone with the code can take a free name."),
      keyed("Change the code", confirmed("Change the code?", "The old code stops working. Those who have joined stay in the class.", "Change it", "change_code")),
      keyed("Sign everyone out", confirmed("Sign everyone out?", "Their work stays. Do this before another class takes the computers.", "Sign them out", "sign_out_class")),
    ),
    group("This class", keyed("Rename the class", () => rename("Rename the class", name, (to) => ask("rename_class", { name: to }))), keyed("Export", exportClass), keyed("Delete for good", deleteClass)),
    group(
      "You",
      keyed("Sign in on another computer", anotherComputer),
      keyed("Sign out other browsers", () => ask("sign_out_teacher", { others: true }).then(() => notify("Only this browser is signed in now."))),
      keyed("Sign out here", confirmed("Sign out here?", "You will need a new link to come back.", "Sign out", "sign_out_teacher", { others: false })),
    ),
  );
  const table = element("table", { ariaLabel: "Students" }, element("tbody", {}, students().map(rowOf)));
  redraw(panel, students().length ? table : words("Nobody has joined yet. Show the class the Join tab."), side);
}

on("class", draw);
on("names", draw);

// Choosing a class and making one, signing in, and students who ask to be let in.

import { ask, base64Of, button, classId, element, form, on, redraw } from "./shell.js";

const LAST = `monolab-last-class:${location.pathname}`;
const NEW = "new";
const MAX_LIST = 2_500_000;
const [header, panels, chooser] = ["header", "#panels", "#classes"].map((name) => document.querySelector(name));

// Boxes for a class list. A file's names go into the text box, where they can be checked.
export function listBoxes(label) {
  const text = element("textarea", { rows: 8, spellcheck: false, placeholder: "One student on each line" });
  const said = element("small", { role: "status" });
  const picker = element("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx" });
  const read = async (name, blob) => {
    if (blob.size > MAX_LIST) throw new Error(`${name} is too large to be a class list.`);
    return ask("read_class_list", { name: name.slice(-200), content: await base64Of(blob) });
  };
  let [fromFile, listFile] = [null, null];
  picker.onchange = async () => {
    const [file] = picker.files;
    said.textContent = `Reading ${file.name}…`;
    try {
      fromFile = await read(file.name, file);
      listFile = file;
      text.value = fromFile.join("\n");
      said.textContent = `${file.name} has ${fromFile.length} names.`;
    } catch (error) {
      said.textContent = error.message;
    }
    picker.value = "";
  };
  const names = async () => {
    if (!text.value.trim()) return [];
    return text.value === fromFile?.join("\n") ? fromFile : read("The list", new Blob([text.value]));
  };
  return { parts: [element("label", {}, label, text), element("label", {}, "Or take them from a CSV or Excel file", picker), said], names, file: () => listFile };
}

async function keepList(classroom, file) {
  await ask("open_class", { classroom });
  await ask("keep_class_list", { name: file.name.slice(-200), content: await base64Of(file) });
}

function newClassForm() {
  const name = element("input", { type: "text", required: true, maxLength: 60, placeholder: "8B maths" });
  const list = listBoxes("Class list. Leave it empty, and students type their own names.");
  const make = async () => {
    const id = await ask("make_class", { name: name.value, names: await list.names() });
    if (list.file()) await keepList(id, list.file()).catch(() => {}); // The gradebook can take it later.
    location.assign(`?class=${id}`);
  };
  const parts = [element("label", {}, "Name of the class", name), ...list.parts];
  panels.replaceChildren(element("div", { className: "card" }, element("h1", {}, "Make a class"), form(parts, "Make the class", make)));
  name.focus();
}

on("classes", (classes) => {
  const isOpen = classes.some(({ id }) => id === classId);
  const usual = classes.find(({ id }) => id === localStorage.getItem(LAST)) ?? classes[0];
  if (!isOpen && classId !== NEW && usual) return location.replace(`?class=${usual.id}${location.hash}`);
  const option = ({ id, name }) => element("option", { value: id }, name);
  chooser.replaceChildren(...[...classes, { id: NEW, name: "New class…" }].map(option));
  chooser.value = isOpen ? classId : NEW;
  header.hidden = !classes.length;
  header.classList.toggle("classless", !isOpen);
  if (isOpen) localStorage.setItem(LAST, classId);
  else if (!panels.querySelector(".card form")) newClassForm();
});

chooser.onchange = () => location.assign(`?class=${chooser.value}${chooser.value === NEW ? "" : location.hash}`);
on("class_deleted", () => location.replace("./"));
on("lost", () => (document.getElementById("offline").hidden = false));
on("open", () => (document.getElementById("offline").hidden = true));

on("signed_out", (why) => {
  header.hidden = true;
  document.querySelectorAll("dialog").forEach((each) => each.close());
  document.getElementById("requests").replaceChildren();
  const lead = why === "link" ? "That link has been used, or is more than an hour old." : "This browser is not signed in as the teacher.";
  const how = ["For a new link, run ", element("code", {}, "monolab class"), " on the same folder again. The server can stay running."];
  const other = "Or, in a browser that is signed in, open Students and press “Sign in on another computer”.";
  const words = [lead, how, other].map((each) => element("p", {}, each));
  const home = element("a", { href: "../" }, "I am a student");
  panels.replaceChildren(element("div", { className: "card" }, element("h1", {}, "The teacher's page"), words, home));
});

on("class", ({ name, requests }) => {
  document.title = name;
  chooser.selectedOptions[0].textContent = name;
  const request = ({ student, name, number }) => {
    const answer = (label, lets_in) => {
      const made = button(label, () => ask("answer_request", { student, number, lets_in }), lets_in ? "main" : "");
      made.dataset.key = `${student} ${number} ${lets_in}`;
      return made;
    };
    const words = element("span", {}, "Someone asks to come in as ", element("b", {}, name), ". Their screen shows ", element("b", {}, number), ".");
    return element("div", { className: "row request" }, words, answer("Let in", true), answer("Refuse", false));
  };
  redraw(document.getElementById("requests"), requests.map(request));
});

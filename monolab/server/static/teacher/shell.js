// The teacher's page: one class at a time, with a tab for each feature. Another class is another load.

import { element } from "./parts.js";

export * from "./parts.js";

const HIDING = "monolab-hide-names";

const key = new URLSearchParams(location.hash.slice(1)).get("key");
if (key) history.replaceState(null, "", location.pathname + location.search);

export const classId = new URLSearchParams(location.search).get("class");
const line = connectAsTeacher("../", classId, key);
export const { ask, state } = line;

let view = null;
let aliases = new Map();

// The open class, as managing.py gives it, or null before it has come.
export const classroom = () => view;

// Besides what the server pushes, there are "ready", at each connection, and "names". A listener that
// comes after "ready" or "class" is called at once.
export function on(event, listener, signal) {
  line.on(event, listener, signal);
  if (event === "ready" && state().is_ready) listener();
  if (event === "class" && view) listener(view);
}

const hiding = document.querySelector("#hiding input");
hiding.checked = localStorage.getItem(HIDING) === "yes";
hiding.onchange = () => {
  localStorage.setItem(HIDING, hiding.checked ? "yes" : "no");
  line.emit("names");
};

export const areNamesHidden = () => hiding.checked;
export const realName = (id) => view?.students.find((student) => student.id === id)?.name ?? "";
export const shownName = (id) => (hiding.checked ? `Student ${aliases.get(id) ?? "?"}` : realName(id));

// With their shown names. Hidden ones are shuffled too, since a place in the list gives a name away.
export function students() {
  const shown = (view?.students ?? []).map((student) => ({ ...student, name: shownName(student.id) }));
  return hiding.checked ? shown.sort((one, other) => aliases.get(one.id) - aliases.get(other.id)) : shown;
}

const tabs = new Map();

// Gives the tab's panel, to fill. `onShow` and `onHide` are called as it comes into and out of view.
export function addTab({ id, title, place = 50, onShow, onHide }) {
  const panel = element("section", { id: `panel-${id}`, role: "tabpanel", ariaLabel: title, hidden: true });
  const tab = element("button", { type: "button", role: "tab", onclick: () => showTab(id), "aria-controls": panel.id }, title);
  tabs.set(id, { id, tab, panel, place, onShow, onHide });
  document.getElementById("panels").append(panel);
  document.getElementById("tabs").replaceChildren(...inOrder().map((each) => each.tab));
  return panel;
}

const inOrder = () => [...tabs.values()].sort((one, other) => one.place - other.place);
const shownTab = () => inOrder().find(({ panel }) => !panel.hidden);

export function showTab(id) {
  const [before, now] = [shownTab(), tabs.get(id)];
  if (before === now) return;
  for (const each of tabs.values()) {
    each.panel.hidden = each !== now;
    Object.assign(each.tab, { ariaSelected: String(each === now), tabIndex: each === now ? 0 : -1 });
  }
  history.replaceState(null, "", `#${id}`);
  before?.onHide?.();
  now.onShow?.();
}

// Puts a control in the header, where it shows on every tab.
export const addTool = (control) => document.getElementById("tools").prepend(control);

document.getElementById("tabs").onkeydown = ({ key }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const next = step && inOrder().at((inOrder().indexOf(shownTab()) + step) % tabs.size);
  if (next) (showTab(next.id), next.tab.focus());
};

// Every feature's script has run by then.
const loaded = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

line.on("class", (data) => {
  const named = (each) => JSON.stringify(each?.students.map(({ id, name }) => [id, name]));
  const hasNewNames = named(view) !== named(data);
  view = data;
  aliases = new Map(data.students.map(({ id }) => id).sort().map((id, place) => [id, place + 1]));
  if (hasNewNames) line.emit("names");
});

line.on("ready", async () => {
  await loaded;
  const usual = view.students.some(({ is_taken }) => is_taken) ? inOrder()[0].id : "join";
  if (!shownTab()) showTab(tabs.has(location.hash.slice(1)) ? location.hash.slice(1) : usual);
});

addEventListener("hashchange", () => {
  if (location.hash.startsWith("#key=")) location.reload();
  else if (view && tabs.has(location.hash.slice(1))) showTab(location.hash.slice(1));
});

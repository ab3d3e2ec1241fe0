// The unit's gradebook, already filled. grading/keeping.py answers it.

import { addTab, areNamesHidden, ask, base64Of, element, on } from "./shell.js";

const MAX_BYTES = 2_800_000; // In base 64, that is one message.
const TOO_MUCH = "The class server takes 2.8 MB of files at a time. Add them in smaller lots.";

const panel = addTab({ id: "gradebook", title: "Gradebook", place: 40, onShow: show });
const host = element("div", { style: "--gb-around: 90px; --jp-layout-color0: var(--paper)" });
const covered = element("p", { className: "card" }, "The gradebook has everyone’s name and marks, so it is put away while names are hidden.");
let book = null;

async function askDesk(request, given = []) {
  if (given.reduce((sum, { file }) => sum + file.size, 0) > MAX_BYTES) return { error: TOO_MUCH };
  const files = await Promise.all(given.map(async ({ path, file }) => [path, await base64Of(file)]));
  return ask("use_gradebook", { request, files }).catch(({ message }) => ({ error: message }));
}

async function show() {
  const wanted = areNamesHidden() ? covered : host;
  if (panel.firstChild !== wanted) panel.replaceChildren(wanted);
  if (panel.hidden || areNamesHidden()) return;
  if (book) return (await book).refresh();
  book = import("../gradebook.js").then(({ mountGradebook }) => mountGradebook(host, askDesk));
}

for (const event of ["names", "ready", "new_work"]) on(event, show);

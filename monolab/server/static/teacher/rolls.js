// The class's dice and landings, pooled as they roll, for the projector.

import { lesson, lessonSelect, onLesson } from "./chosen.js";
import { freshly } from "./freshly.js";
import { addTab, ask, button, element, redraw } from "./shell.js";

const panel = addTab({ id: "rolls", title: "Dice", place: 20, onShow: () => (import("../chart.js"), listPlays()) });
const plays = element("select", { ariaLabel: "Rolls", hidden: true, onchange: () => show(false) });
const revealing = button("", () => show(!reveal));
const [kinds, says, figures] = [element("div", { className: "row" }), element("p", { className: "says" }), element("div")];
const chart = element("ml-chart", { hidden: true });
const folded = element("details", { hidden: true }, element("summary", {}, "The figures as a table"), figures);
panel.append(element("div", { className: "row bar" }, lessonSelect(), plays, kinds, revealing), chart, says, folded);

let [listed, reveal, kind] = [null, false, ""];

const fetchRolls = () => (panel.hidden || !plays.value ? undefined : ask("class_rolls", { page: listed, key: plays.value, reveal }));
const refresh = freshly(fetchRolls, draw, 700);

function draw(all, otherwise = "Nobody has rolled here yet. The chart grows as they do.") {
  const figure = all.find(({ name }) => name === kind) ?? all[0];
  const choice = ({ name }) => {
    const control = button(name, () => ((kind = name), draw(all)));
    control.dataset.key = name;
    return Object.assign(control, { ariaPressed: String(name === figure.name) });
  };
  redraw(kinds, all.map(choice));
  chart.hidden = folded.hidden = revealing.hidden = !figure;
  says.textContent = figure ? figure.says : otherwise;
  if (figure) [chart.dataset.spec, figures.innerHTML] = [figure.spec, figure.table];
}

function show(isRevealed) {
  reveal = isRevealed;
  revealing.textContent = reveal ? "Hide the exact odds" : "Reveal the exact odds";
  revealing.className = reveal ? "" : "main";
  refresh(true);
}

async function listPlays() {
  const { page } = lesson;
  if (panel.hidden || !page) return;
  if (page === listed) return refresh();
  plays.replaceChildren();
  show(false);
  draw([], "");
  const found = await ask("list_plays", { page }).catch((error) => draw([], error.message));
  if (!found || page !== lesson.page) return;
  const option = ({ key, step, is_real }) => element("option", { value: key }, `Step ${step}: ${is_real ? "real dice" : "the board"}`);
  plays.replaceChildren(...found.map(option));
  [listed, plays.hidden] = [page, !found.length];
  if (found.length) show(false);
  else draw([], "This lesson has no dice to pool.");
}

onLesson("chosen", () => ((listed = null), listPlays()));
onLesson("rows", () => (listed ? refresh() : null));

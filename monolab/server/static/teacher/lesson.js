// Students × steps. dashboard/watching.py sends each row as it changes.

import { answersPane } from "./answers.js";
import { lesson, lessonSelect, onLesson, onwardButton } from "./chosen.js";
import { holdControls, onPace, pace, secondsSincePause } from "./pace.js";
import { addTab, ask, button, element, on, redraw, students } from "./shell.js";
import { legend, paintState } from "./states.js";

const LOOK_ONWARD = 10_000;

const panel = addTab({ id: "lesson", title: "Lesson", place: 10, onShow: () => lookOnward() });
const onward = element("div", { className: "apart" });
const [holding, stuckLine] = [element("div", { className: "row" }), element("p", { className: "stuck-line" })];
const table = element("table", { className: "grid", ariaLabel: "Students and steps" });
const place = element("span", {}, element("i", { className: "at" }), "On this step");
const overview = element(
  "div",
  {},
  stuckLine,
  element("div", { className: "scroller" }, table),
  legend(["right", "later", "wrong", "shown", "begun", "written", "predicted"], place),
);
const pane = answersPane(overview);
panel.append(element("div", { className: "row bar" }, lessonSelect(), holding, onward), overview, pane.element);

let lines = new Map(); // Each student's row and cells.
let heads = [];

function openQuestion(column) {
  const { page, number } = lesson;
  const asked = lesson.columns.filter(({ key }) => key);
  const questions = asked.map(({ key, question, label, is_prediction }) => ({
    title: label ? `${question}, on step ${label}` : `${question}, in the notebook`,
    assignment: number,
    key,
    isPrediction: is_prediction,
    fetch: (reveal) => ask("lesson_answers", { page, key, reveal }),
  }));
  pane.open(questions, asked.indexOf(column));
}

function headOf(column, index) {
  const isFirst = lesson.columns[index - 1]?.step !== column.step;
  const opener = column.key && button(column.sign, () => openQuestion(column));
  if (opener) opener.ariaLabel = `Open ${column.question}`;
  const title = [column.is_optional && "Optional", column.question, column.about].filter(Boolean).join(". ");
  const label = element("span", {}, isFirst ? column.label : "");
  return element("th", { scope: "col", title, className: column.is_optional ? "optional" : "" }, label, opener);
}

// Cells are made once and then painted, so that a press is never lost to a redraw.
function build() {
  const cellOf = (column) => element("td", column.key ? { className: "asks", onclick: () => openQuestion(column) } : {});
  const lineOf = ({ id, name }) => {
    const [status, cells] = [element("td", { className: "status" }), lesson.columns.map(cellOf)];
    return [id, { row: element("tr", {}, element("th", { scope: "row" }, name), status, cells), status, cells }];
  };
  lines = new Map(students().map(lineOf));
  heads = lesson.columns.map(headOf);
  const corner = [element("th", { scope: "col" }, "Student"), element("th", { scope: "col", className: "status" }, "Step")];
  table.replaceChildren(element("thead", {}, element("tr", {}, corner, heads)), element("tbody", {}, [...lines.values()].map(({ row }) => row)));
  paint();
}

// Why they seem stuck, if they do. Time during a pause does not count.
function trouble({ id, is_here }) {
  const row = lesson.rows.get(id);
  if (!row || !is_here || row.stuck_in === null) return "";
  if (row.is_struggling) return "wrong tries";
  const isQuiet = (performance.now() - row.heardAt) / 1000 >= row.stuck_in && secondsSincePause() >= lesson.patience;
  return isQuiet ? "gone quiet" : "";
}

const labelOf = (step) => lesson.columns.find((column) => column.step === step)?.label ?? "";

function paintLine(student) {
  const [row, line, why] = [lesson.rows.get(student.id), lines.get(student.id), trouble(student)];
  if (!line) return;
  const where = row ? labelOf(row.step) : "";
  const absence = student.is_taken ? "away" : "not joined";
  line.status.textContent = [where, why ? "⚑ stuck?" : student.is_here ? !row && "not begun" : absence].filter(Boolean).join(" · ");
  line.row.className = why ? "stuck" : student.is_here ? "" : "away";
  lesson.columns.forEach(({ step, key }, index) => {
    const isAt = Boolean(row) && row.step === step;
    paintState(line.cells[index], row?.states[key], row?.tries[key], isAt && "On this step");
    line.cells[index].classList.toggle("at", isAt);
  });
}

function paint() {
  const everyone = students();
  everyone.forEach(paintLine);
  const stuck = everyone.filter(trouble).map((each) => `${each.name} (step ${labelOf(lesson.rows.get(each.id).step)}, ${trouble(each)})`);
  const here = `${everyone.filter(({ is_here }) => is_here).length} of ${everyone.length} here.`;
  stuckLine.textContent = stuck.length ? `${here} ⚑ May be stuck: ${stuck.join(", ")}.` : `${here} Nobody seems stuck.`;
  stuckLine.classList.toggle("stuck", stuck.length > 0);
  const { hold } = pace();
  const isHeld = ({ step }) => hold?.page === lesson.page && step !== null && step >= hold.ends[0] && step <= hold.ends[1];
  heads.forEach((head, index) => head.classList.toggle("held", isHeld(lesson.columns[index])));
}

function busiest() {
  const steps = [...lesson.rows.values()].filter(Boolean).map(({ step }) => step);
  const crowd = (step) => steps.filter((each) => each === step).length;
  return steps.reduce((one, other) => (crowd(other) > crowd(one) ? other : one), steps[0] ?? 0);
}

const drawHold = () => lesson.page && redraw(holding, holdControls(lesson.page, lesson.columns, busiest));

let heardAt = -Infinity;

async function lookOnward() {
  if (panel.hidden || !lesson.page) return;
  const found = await onwardButton().catch(() => null);
  if ((found?.textContent ?? "") !== onward.textContent) redraw(onward, found);
}

onLesson("chosen", () => (pane.close(), build(), drawHold(), redraw(onward)));
onLesson("rows", () => ((heardAt = performance.now()), paint(), pane.refresh()));
onPace(() => (paint(), drawHold()));
on("names", build);
on("class", paint);
setInterval(paint, 5000);
// While work is coming in on this lesson, there is no need to ask.
setInterval(() => performance.now() - heardAt > LOOK_ONWARD && lookOnward(), LOOK_ONWARD);

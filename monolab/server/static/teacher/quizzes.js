// Quizzes that count. quizzes/giving.py is the other half.

import { answersPane } from "./answers.js";
import { freshly } from "./freshly.js";
import { addTab, ask, button, dialog, element, on, redraw, students } from "./shell.js";
import { legend, paintState } from "./states.js";
import { askForQuiz } from "./quiz_giving.js";

const panel = addTab({ id: "quizzes", title: "Quizzes", place: 30, onShow: () => refresh() });
const select = element("select", { ariaLabel: "Quiz", className: "lesson-select", hidden: true, onchange: () => choose(Number(select.value)) });
const [actions, summary] = [element("div", { className: "row" }), element("p", { className: "stuck-line" })];
const table = element("table", { className: "grid quiz", ariaLabel: "Students and questions" });
const key = legend(["right", "wrong", "written"]);
const overview = element("div", {}, summary, element("div", { className: "scroller" }, table), key);
const pane = answersPane(overview);
const give = button("Give a quiz…", () => askForQuiz(choose));
panel.append(element("div", { className: "row bar" }, select, actions, element("span", { className: "apart" }, give)), overview, pane.element);

const NONE = "A quiz that you give here is drawn and marked on this computer. No answer reaches a student until you release the solutions.";
const STAGES = { begun: "Working", finished: "Handed in" };
let [chosen, view] = [null, null];

async function fetchAll() {
  if (panel.hidden) return undefined;
  const quizzes = await ask("list_quizzes");
  const quiz = quizzes.find(({ number }) => number === chosen) ?? quizzes[0];
  return { quizzes, quiz, results: quiz && (await ask("quiz_results", { number: quiz.number })) };
}

const refresh = freshly(fetchAll, (data) => ((view = data), draw()));

function choose(number) {
  chosen = number;
  pane.close();
  refresh(true);
}

// A control is kept while it says the same, so that a press is not lost when a row changes.
function update(parent, signature, make) {
  const text = JSON.stringify(signature);
  if (parent.dataset.shows !== text) ((parent.dataset.shows = text), redraw(parent, make()));
}

function drawActions({ number, title, is_open, is_released }, working) {
  const confirm = (verb, words, message, isDanger) => () =>
    dialog(`${verb}?`, [element("p", {}, words)], verb, () => ask(message, { number }), { isDanger });
  const collect = "Anyone who is still working hands in what they have typed.";
  const release = `${collect} Then each student sees their marks, the solutions and your comments. This cannot be undone.`;
  const remove = `“${title}” goes, with every attempt at it and its marks. This cannot be undone.`;
  update(actions, [number, is_open, is_released, working > 0], () => [
    !is_open && !is_released && button("Open for the class", () => ask("open_quiz", { number }), "main"),
    (is_open || working > 0) && button("Close and collect…", confirm("Close and collect", collect, "close_quiz")),
    !is_released && button("Release solutions…", confirm("Release the solutions", release, "release_quiz")),
    button("Delete…", confirm("Delete the quiz", remove, "delete_quiz", true)),
  ]);
}

function askToReopen({ id, name }, { number, is_released }, serial) {
  const choice = (words, checked, disabled) => {
    const input = element("input", { type: "radio", name: "numbers", checked, disabled });
    return element("label", { className: "tick" }, input, words);
  };
  const afresh = choice("Start again, with new numbers", is_released);
  const parts = serial
    ? [choice("Carry on, with the same numbers and their answers", !is_released, is_released), afresh, element("p", {}, "Their mark stands until they hand in again.")]
    : [element("p", {}, "They can take it now, although it is closed for the others.")];
  const reopen = () => ask("reopen_quiz", { number, student: id, after: serial, afresh: afresh.firstChild.checked });
  dialog(`${serial ? "Reopen" : "Open"} it for ${name}`, parts, serial ? "Reopen" : "Open", reopen);
}

function openQuestion(first) {
  const { number } = view.quiz;
  const question = ({ key }, place) => ({
    title: `Question ${place + 1}`,
    assignment: number,
    key,
    fetch: (reveal) => ask("quiz_answers", { number, place, reveal }),
  });
  pane.open(view.results.questions.map(question), first);
}

function cellsOf(student, { quiz, results }) {
  const { stage, serial = 0, typed, score, states = [] } = results.rows[student.id] ?? {};
  const mark = (_, place) => {
    const cell = element("td", { className: "asks", onclick: () => openQuestion(place) });
    return (paintState(cell, states[place]), cell);
  };
  const progress = stage === "begun" && `${typed} of ${results.questions.length}`;
  const status = [STAGES[stage] ?? "Not started", progress, serial > 1 && `attempt ${serial}`].filter(Boolean).join(" · ");
  const mayOpen = stage === "finished" || (!stage && !quiz.is_open);
  return [
    element("th", { scope: "row" }, student.name),
    element("td", { className: "status" }, status),
    element("td", { className: "score" }, score === undefined ? "" : `${score} / ${results.out_of}`),
    ...results.questions.map(mark),
    element("td", { className: "again" }, mayOpen && button(serial ? "Reopen…" : "Open…", () => askToReopen(student, quiz, serial))),
  ];
}

const [head, body] = [element("tr"), element("tbody")];
table.append(element("thead", {}, head), body);

function drawTable({ quiz, results }) {
  const heading = (words) => element("th", { scope: "col" }, words);
  const opener = ({ topic }, place) => {
    const control = Object.assign(button(`Q${place + 1}`, () => openQuestion(place)), { ariaLabel: `Open question ${place + 1}` });
    return element("th", { scope: "col", title: topic }, control);
  };
  update(head, results.questions, () => [...["Student", "Attempt", "Score"].map(heading), ...results.questions.map(opener), element("td")]);
  const everyone = students();
  update(body, everyone.map(({ id }) => id), () => everyone.map(() => element("tr")));
  everyone.forEach((student, place) => update(body.rows[place], [student.name, quiz, results.rows[student.id]], () => cellsOf(student, view)));
}

function draw() {
  if (!view) return;
  const { quizzes, quiz, results } = view;
  update(select, quizzes.map(({ number }) => number), () => quizzes.map(({ number, title }) => element("option", { value: number }, title)));
  select.hidden = actions.hidden = table.hidden = key.hidden = !quiz;
  give.className = quiz ? "" : "main";
  if (!quiz) return (pane.close(), (summary.textContent = NONE));
  chosen = select.value = quiz.number;
  const count = (stage) => Object.values(results.rows).filter((row) => row.stage === stage).length;
  const state = quiz.is_released ? "The solutions are released." : quiz.is_open ? "It is open." : "It is closed.";
  summary.textContent = `${state} ${count("finished")} of ${students().length} handed in, and ${count("begun")} working.`;
  drawActions(quiz, count("begun"));
  drawTable(view);
}

on("quizzes", () => (refresh(), pane.refresh()));
on("ready", () => refresh());
on("names", draw);

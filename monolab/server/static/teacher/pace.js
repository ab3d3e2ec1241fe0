// Pausing the class, and holding it to some steps. pacing.py is the other half.

import { addTool, ask, button, dialog, element, on } from "./shell.js";

let current = { is_paused: false, hold: null };
let resumedAt = -Infinity;
const listeners = [];

export const pace = () => current;
export const onPace = (listener) => listeners.push(listener);
export const secondsSincePause = () => (current.is_paused ? 0 : (performance.now() - resumedAt) / 1000);

const pause = button("Pause", () => ask("pause_class", { is_paused: !current.is_paused }));
pause.id = "pause";
addTool(pause);

function follow(news) {
  if (current.is_paused && !news.is_paused) resumedAt = performance.now();
  current = news;
  pause.textContent = news.is_paused ? "▶ Resume" : "Pause";
  pause.className = news.is_paused ? "danger" : "";
  listeners.forEach((listener) => listener());
}

on("pace", follow);
on("ready", () => ask("class_pace").then(follow, () => {}));

function askForSteps(page, columns, [first, last]) {
  const steps = columns.filter(({ step }, place) => step !== null && step !== columns[place - 1]?.step);
  const option = ({ step, label, question, about }) => element("option", { value: step }, `${label}. ${question ? `${question}: ` : ""}${about.slice(0, 60)}`);
  const [from, to] = [first, last].map((value) => Object.assign(element("select", {}, steps.map(option)), { value }));
  from.onchange = () => (to.selectedIndex = Math.max(to.selectedIndex, from.selectedIndex));
  to.onchange = () => (from.selectedIndex = Math.min(to.selectedIndex, from.selectedIndex));
  const parts = [
    element("p", {}, "Students go to the nearest of these steps, and stay among them."),
    element("label", {}, "From step", from),
    element("label", {}, "To step", to),
  ];
  dialog("Hold the class", parts, "Hold", () => ask("hold_class", { page, first: Number(from.value), last: Number(to.value) }));
}

// The controls for a lesson on show. `busiest()` is the step that most students are on.
export function holdControls(page, columns, busiest) {
  const { hold } = current;
  const keyed = (key, control) => (control.setAttribute("data-key", key), control);
  const isHere = hold?.page === page;
  const choose = () => askForSteps(page, columns, isHere ? hold.ends : [busiest(), busiest()]);
  const change = keyed("hold", button(isHere ? "Change…" : "Hold to steps…", choose));
  if (!hold) return [change];
  const [[first, last], [from, to]] = [hold.ends, hold.labels];
  const steps = first === last ? `step ${from}` : `steps ${from} to ${to}`;
  const next = isHere && columns.find(({ step, is_optional }) => step > last && !is_optional)?.step;
  const goOn = () => ask("hold_class", { page, first: first === last ? next : first, last: next });
  return [
    element("b", { className: "held-to" }, isHere ? `Held to ${steps}` : `Held to ${steps} of “${hold.title}”`),
    next && keyed("next", button(first === last ? "Next step" : "One step more", goOn, "main")),
    change,
    keyed("end", button("Let go", () => ask("end_hold"))),
  ];
}

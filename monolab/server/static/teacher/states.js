// How a question has gone for a student. Each state has a sign of its own, and not only a colour.

import { element } from "./shell.js";

const STATES = {
  right: ["✓", "Right"],
  later: ["✓²", "Right in the end"],
  wrong: ["✗", "Wrong"],
  shown: ["S", "Saw the solution"],
  begun: ["…", "Begun"],
  written: ["✎", "Written"],
  predicted: ["●", "Predicted"],
};
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

// A number of `tries` above one is written beside the sign.
export function paintState(cell, state, tries = 0, ...more) {
  const [sign = "", words = ""] = STATES[state] ?? [];
  const isCounted = tries > 1 && ["later", "wrong"].includes(state);
  const count = isCounted ? [...String(tries)].map((digit) => RAISED[digit]).join("") : "";
  cell.textContent = sign.slice(0, 1) + count;
  cell.dataset.state = state ?? "";
  cell.title = cell.ariaLabel = [words, isCounted && `${tries} tries`, ...more].filter(Boolean).join(". ");
}

export function legend(states, ...others) {
  const item = (state) => element("span", {}, element("i", { "data-state": state }, STATES[state][0]), STATES[state][1]);
  return element("p", { className: "legend" }, states.map(item), others);
}

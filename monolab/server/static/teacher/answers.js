// One question, with the class's answers grouped. The server has escaped all that students typed.

import { freshly } from "./freshly.js";
import { areNamesHidden, ask, button, dialog, element, notify, on, redraw, shownName, students } from "./shell.js";

const html = (tag, className, innerHTML) => element(tag, { className, innerHTML });
const keyed = (key, control, more = {}) => (control.setAttribute("data-key", key), Object.assign(control, more));
const counted = (count) => (count === 1 ? "1 student" : `${count} students`);
const inOrder = (seats) => students().map(({ id }) => id).filter((id) => seats.includes(id));

// It stands in for `overview` while it is open. Each question has a `title`, an `assignment` and a
// `key` to comment on, and `fetch(reveal)`.
export function answersPane(overview) {
  const [top, body] = [element("div", { className: "row bar" }), element("div", { className: "answers" })];
  const pane = element("div", { hidden: true }, top, body);
  let [questions, place, reveal, opener] = [[], 0, false, null];
  const refresh = freshly(() => (pane.hidden ? undefined : questions[place].fetch(reveal)), draw, 700);

  // On the projector, and for any prediction, the answer waits until the teacher asks for it.
  function show(next, isRevealed = !questions[next].isPrediction && !areNamesHidden()) {
    [place, reveal] = [next, isRevealed];
    redraw(
      top,
      keyed("back", button("← All students", close)),
      element("h2", {}, questions[place].title),
      keyed("reveal", button(reveal ? "Hide the answer" : "Reveal the answer", () => show(place, !reveal), reveal ? "" : "main")),
      keyed("before", button("Previous", () => show(place - 1)), { disabled: !place }),
      keyed("after", button("Next", () => show(place + 1)), { disabled: place === questions.length - 1 }),
    );
    body.replaceChildren();
    refresh(true);
  }

  function close() {
    const hadFocus = pane.contains(document.activeElement);
    [pane.hidden, overview.hidden] = [true, false];
    body.replaceChildren();
    if (hadFocus) opener?.focus();
  }

  function askForComment(seats, view) {
    const { assignment, key } = questions[place];
    const [only] = seats.length === 1 ? seats : [];
    const words = element("textarea", { rows: 3, maxLength: 2000, value: view.comments[only] ?? "", required: !only });
    const parts = [view.own?.[only] && html("div", "asked", view.own[only]), element("label", {}, "They will see this beside the question", words)];
    dialog(`Comment for ${only ? shownName(only) : counted(seats.length)}`, parts, "Send", async () => {
      await ask("comment", { students: seats, assignment, key, words: words.value });
      notify(view.is_held ? "They will see it when you release the solutions." : "Sent.");
      refresh();
    });
  }

  // A comment may name its student, so its words are no tooltip.
  function chips(seats, view, lead = "") {
    const chip = (seat) => {
      if (!view.comments) return element("span", { className: "chip" }, shownName(seat));
      const label = view.comments[seat] ? `${shownName(seat)} ✉` : shownName(seat);
      return keyed(`${lead}${seat}`, button(label, () => askForComment([seat], view), "chip"), { title: "Comment" });
    };
    return seats.length ? [lead && element("small", {}, lead), ...inOrder(seats).map(chip)] : [];
  }

  function groupItem({ answers, seats, moved_on, is_right, why }, view, most) {
    const everyone = [...seats, ...moved_on];
    const verdict = is_right !== null && element("i", { "data-state": is_right ? "right" : "wrong", ariaLabel: is_right ? "Right" : "Wrong", role: "img" }, is_right ? "✓" : "✗");
    const bar = element("div", { className: "share" }, element("b", {}, everyone.length));
    bar.style.setProperty("--share", `${(100 * everyone.length) / most}%`);
    const toAll = everyone.length > 1 && keyed(answers[0], button(`Comment to all ${everyone.length}…`, () => askForComment(everyone, view), "chip to-all"));
    return element(
      "li",
      { className: view.form },
      element("div", { className: "said" }, verdict, answers.map((each) => html("span", "", each))),
      view.form === "marked" && bar,
      why && html("p", "why", why),
      element("div", { className: "row who" }, chips(seats, view), chips(moved_on, view, "Since changed:"), toAll),
    );
  }

  function draw(view) {
    const order = students().map(({ id }) => id);
    const byStudent = (one, other) => order.indexOf(one.seats[0]) - order.indexOf(other.seats[0]);
    const groups = view.form === "marked" ? view.groups : [...(view.groups ?? [])].sort(byStudent);
    const most = Math.max(...groups.map(({ seats, moved_on }) => seats.length + moved_on.length));
    redraw(
      body,
      html("div", "asked", view.question),
      view.form === "code" && element("small", {}, "Code is checked in each student’s own browser, and is never run here."),
      element("ul", {}, groups.map((group) => groupItem(group, view, most))),
      view.groups?.length === 0 && element("p", {}, "Nobody has answered yet."),
      element("div", { className: "row who" }, chips(view.silent, view, "No answer yet:")),
      view.solution && html("div", "solution", view.solution),
    );
  }

  on("names", () => pane.hidden || show(place, reveal && !areNamesHidden()));
  on("ready", () => refresh());
  return {
    element: pane,
    refresh: () => refresh(),
    close,
    open(all, first) {
      [questions, opener, pane.hidden, overview.hidden] = [all, document.activeElement, false, true];
      show(first);
      top.firstChild.focus();
    },
  };
}

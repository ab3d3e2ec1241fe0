// Marking one written question across the class. It moves on at once, and Python follows.

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

function rubricEditor(levels, onSave) {
  const lines = make("div");
  const add = ({ points, text }) => {
    const place = lines.childElementCount;
    const box = Object.assign(pointsBox(`Points for key ${place}`, points, "", () => {}), { required: true });
    const words = make("input.comment", { value: text, maxLength: 200, ariaLabel: `Words for key ${place}` });
    lines.append(make("p.row", make("kbd", place), box, "points", words));
  };
  levels.forEach(add);
  const read = (line) => {
    const [points, text] = line.querySelectorAll("input");
    return { points: Number(points.value.replace(",", ".")), text: text.value.trim() };
  };
  const onsubmit = (event) => {
    event.preventDefault();
    onSave([...lines.children].map(read));
  };
  const more = press("", "Add a line", () => lines.childElementCount < 10 && add({ points: lines.childElementCount, text: "" }));
  const fewer = press("", "Remove the last", () => lines.childElementCount > 2 && lines.lastChild.remove());
  const advice = make("p.small", "The highest is what the question is worth. Answers that you have marked follow their line.");
  return make("form", { onsubmit }, lines, advice, make("p.row", make("button.main", "Save the rubric"), more, fewer));
}

function markingScreen(app, screen) {
  const { number, question, answers, levels, comments: bank } = screen;
  const body = make(".marking", { tabIndex: 0, role: "group", ariaLabel: "Marking", focusKey: "marking" });
  const nextWaiting = (from) => [...answers.keys()].map((step) => (from + step) % answers.length).find((place) => answers[place].isWaiting);
  let at = nextWaiting(0) ?? 0;

  const send = (answer, comments = answer.comments) => {
    // Points for words that have changed since must go on waiting.
    const mark = { points: answer.isByHand ? answer.score : null, level: answer.level, comments, answer: answer.isWaiting ? "" : answer.digest };
    app.send({ do: "mark", number, question, student: answer.key, mark });
  };
  const show = (place) => {
    at = place;
    draw();
    body.focus({ preventScroll: true });
    body.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  };
  const give = (level) => {
    send(Object.assign(answers[at], { level, score: levels[level].points, isByHand: true, isWaiting: false }));
    show(nextWaiting(at) ?? at);
  };
  const toggle = (answer, comment) => {
    const has = answer.comments.includes(comment);
    answer.comments = has ? answer.comments.filter((other) => other !== comment) : [...answer.comments, comment];
    send(answer);
    show(at);
  };
  const editRubric = () => {
    const save = (levels) => {
      dialog.close();
      app.act({ do: "levels", number, question, levels });
    };
    const dialog = showDialog(app.root, "The rubric", rubricEditor(levels, save));
  };
  const nextQuestion = () => app.frame.written.find((other) => other.waiting && !(other.number === number && other.question === question));
  const goOn = () => app.go(nextQuestion() ? { number: nextQuestion().number, question: nextQuestion().question } : { page: "marks" });

  function newComment(answer) {
    const box = make("input.comment", { placeholder: "Press Enter to write a new comment", ariaLabel: "New comment", maxLength: 1000 });
    const typed = () => [...new Set([...answer.comments, box.value.trim()])].filter(Boolean);
    box.onchange = () => {
      answer.comments = typed();
      bank.push(...answer.comments.filter((comment) => !bank.includes(comment)));
      send(answer);
    };
    box.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      box.blur();
      show(at);
    };
    return saveAsTyped(box, () => send(answer, typed()));
  }

  function draw() {
    const answer = answers[at];
    const left = answers.filter(({ isWaiting }) => isWaiting).length;
    const entry = ({ name, isWaiting, score }, place) =>
      press(".entry", [make("span.clip", name), make("b", isWaiting ? "" : score)], () => show(place), { ariaCurrent: String(place === at), tabIndex: -1 });
    const choice = (key, words, figure, isOn, onclick) =>
      press(".choice", [make("kbd", key), make("span.grow", words), make("b", figure)], onclick, { ariaPressed: String(isOn) });
    const rubric = levels.map(({ points, text }, level) => choice(String(level), text, String(points), answer.level === level && !answer.isWaiting, () => give(level)));
    const offered = [...new Set([...bank, ...answer.comments])];
    const comments = offered.map((comment, place) => choice(LETTERS[place], comment, "", answer.comments.includes(comment), () => toggle(answer, comment)));
    const progress = left
      ? make("p.small", { role: "status" }, count(left, "{n} answer is left to mark.", "{n} answers are left to mark."))
      : make("p.notice.row", { role: "status" }, "Every answer is marked.", press(".main", nextQuestion() ? "Next question" : "Back to the marks", goOn));
    const changed = answer.isWaiting && answer.isByHand && make("p.small", `This answer has changed since you gave it ${answer.score}.`);
    const solution = screen.solution && app.folding("solution", false, make("summary", "A model answer"), markup("p", screen.solution));
    const extra = screen.isOptional && make("p.small", "This question is optional. Your marks on it make up for lost ones, as far as full marks.");
    const who = make("h4", answer.name, make("small", [answer.id, answer.className].filter(Boolean).join(" · ")));
    body.offered = offered;
    body.isDone = !left;
    body.replaceChildren(
      make(".scroll.tall.names", answers.map(entry)),
      make(".scroll.tall", markup(".question", screen), make("div", { ariaLive: "polite" }, who, make(".answer.large", answer.answer)), changed, progress, extra, solution),
      make(".scroll.tall", make(".row", make("h4.grow", "Rubric"), press(".link", "Edit the rubric", editRubric)), rubric, make("h4", "Comments"), comments, newComment(answer)),
    );
  }

  body.onkeydown = (event) => {
    const { key, target } = event;
    if (target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
    const comment = key.length === 1 && body.offered[LETTERS.indexOf(key.toLowerCase())];
    if (step) show(Math.max(0, Math.min(answers.length - 1, at + step)));
    else if (event.repeat) return;
    else if (/^\d$/.test(key) && levels[key]) give(Number(key));
    else if (comment) toggle(answers[at], comment);
    else if (key === "Enter" && target === body) body.querySelector("input").focus();
    else if (key === " " && target === body && body.isDone) goOn();
    else return;
    event.preventDefault();
  };

  const label = (other) => `${other.title}, ${other.label}${other.isOptional ? " (optional)" : ""}`;
  const options = app.frame.written.map((other, place) => make("option", { value: place, selected: other.number === number && other.question === question }, label(other)));
  const onchange = ({ target }) => {
    const { number, question } = app.frame.written[target.value];
    app.go({ number, question }, "question");
  };
  const keys = "A digit gives a mark and moves on. A letter adds a comment. The arrows move, and Space goes on when all are marked.";
  const title = make(".row.title", make("select", { ariaLabel: "Question", onchange, focusKey: "question" }, options), make("span.small", keys));
  if (!answers.length) return [title, make("p", "Nobody in this class has answered this question.")];
  draw();
  return [title, body];
}

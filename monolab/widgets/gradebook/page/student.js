// One student's work, in which any mark can be overridden.

function commentBox(label, comments, save) {
  const box = make("input.comment", { value: comments.join(" "), placeholder: "Comment", ariaLabel: label, maxLength: 1000, focusKey: label });
  const keep = () => save(box.value.trim() ? [box.value.trim()] : []);
  box.onchange = keep;
  return saveAsTyped(box, keep);
}

// A mark as the page last sent it, so that points and a comment typed in quick turn both stand.
function markEditor(app, request, mark) {
  return (change, redraws = true) => {
    Object.assign(mark, change);
    return (redraws ? app.act : app.send)({ do: "mark", ...request, mark });
  };
}

function answerLine(app, student, { number, title }, answer) {
  const { question, label, kind, score, most, level, comments, digest, isByHand, isOptional, wrong } = answer;
  const given = isByHand ? score : null;
  const edit = markEditor(app, { number, student, question }, { points: given, level, comments, answer: digest });
  const earlier = wrong.length > 0 && make("small", `Wrong before that: ${wrong.join("; ")}`);
  const words = make("td", markup(".question", answer), make(".answer", answer.answer || make("i", "No answer")), earlier);
  if (kind === "prediction") return make("tr", make("th", label), words, make("td", { colSpan: 3 }));
  const points = pointsBox(`Points for ${title}, ${label}`, given, score, (points) => edit({ points, level: null }), most || Infinity);
  const comment = commentBox(`Comment on ${title}, ${label}`, comments, (comments) => edit({ comments }, false));
  return make("tr", make("th", label, isOptional && make("div.small", "optional")), words, make("td.sign", answer.sign), make("td.sign", points, most > 0 && ` / ${most}`), make("td", comment));
}

function movers(app, { pieces }, people, student) {
  const give = (pieces, student) => app.act({ do: "give", gifts: [{ pieces, student }] });
  return pieces.map((piece, place) => {
    const part = press("", pieces.length > 1 ? `Part piece ${place + 1} from the rest` : "This is not theirs", () => give([piece], ""));
    const label = pieces.length > 1 ? `Give piece ${place + 1} to…` : "Give this work to…";
    return make("p.row", personPicker(label, people, (other) => give([piece], other)), piece[0] !== student && part);
  });
}

function resultCard(app, { key: student, people }, result) {
  const { number, title, outOf, status, score, isByHand, note, comments, places, marks } = result;
  const given = isByHand ? score : null;
  const edit = markEditor(app, { number, student }, { points: given, comments, is_excused: status === "excused" });
  const figure = score === null ? result.text : `${result.text} / ${outOf}`;
  const summary = make("summary", { focusKey: title }, make("b", title), make("span.clip.small", note), make("span.figure", figure));
  const onchange = ({ target }) => edit({ is_excused: target.checked });
  const whole = make(
    "p.row",
    make("label", "Override the score: ", pointsBox(`Score for ${title}`, given, score, (points) => edit({ points, is_excused: false }))),
    make("label.tick", make("input", { type: "checkbox", checked: status === "excused", onchange, focusKey: `excuse ${number}` }), "Excused"),
    commentBox(`Comment on ${title}`, comments, (comments) => edit({ comments }, false)),
  );
  const answers = marks.length > 0 && make(".scroll", make("table.plain.answers", make("tbody", marks.map((mark) => answerLine(app, student, result, mark)))));
  const from = places.length > 0 && make("p.small", `From ${clipped(places, 5)}`);
  return app.folding(`student/${number}`, number === app.view.number, summary, whole, answers, from, movers(app, result, people, student));
}

function studentScreen(app, screen) {
  const { key, name, id, email, className, total, before, after, assignments } = screen;
  const step = (label, student) => student && press("", label, () => app.go({ student }, label));
  const about = [...new Set([id, email, className].filter(Boolean)), `Total: ${total}`].join(" · ");
  const print = press("", "Print feedback", () => app.act({ do: "download", kind: "feedback", student: key }));
  const title = make(".row.title", app.back(), make("h3", { tabIndex: -1 }, name), make("span.small.grow", about), step("Previous", before), step("Next", after), print);
  return [title, make(".scroll.tall.cards", assignments.map((result) => resultCard(app, screen, result)))];
}

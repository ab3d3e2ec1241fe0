// Students × assignments, students × standards, and one assignment's questions.

const BANDS = [[0.8, "high"], [0.5, "middle"], [0, "low"]];

function gridCell({ text, share, status, note, isFlagged, isByHand }, number) {
  const band = share === undefined ? status?.replace(" ", "-") : BANDS.find(([least]) => share >= least)[1];
  const cell = make(["td", band, isFlagged && "flagged", isByHand && "by-hand"].filter(Boolean).join("."), text);
  if (note) cell.title = note;
  if (number) cell.dataset.number = number;
  if (isFlagged) cell.append(make("span.unseen", note));
  return cell;
}

function grid(app, label, heads, rows, cellsOf, foot) {
  const hasIds = rows.some(({ id }) => id);
  const hasClasses = new Set(rows.map(({ className }) => className)).size > 1;
  const line = (row) => {
    const name = make("th", { scope: "row" }, make("button.link", { type: "button", focusKey: row.key }, row.name));
    const onclick = ({ target }) => app.go({ page: "student", student: row.key, number: Number(target.dataset.number ?? app.view.number) });
    return make("tr", { onclick }, name, hasIds && make("td.about", row.id), hasClasses && make("td.about", row.className), cellsOf(row));
  };
  const about = [hasIds && "ID", hasClasses && "Class"].filter(Boolean);
  const head = make("tr", make("th", "Student"), about.map((text) => make("th.about", text)), heads);
  const means = foot && make("tfoot", make("tr", make("th", "Class mean"), about.map(() => make("td")), foot.map((text) => make("td", text))));
  const table = make("table.grid", make("thead", head), make("tbody", rows.map(line)), means);
  return make(".scroll.tall", { role: "group", ariaLabel: label, tabIndex: 0 }, table);
}

function marksScreen(app, { columns, rows }) {
  const heads = columns.map(({ number, title, outOf, isOmitted }) => {
    const open = press(".link", title, () => app.go({ page: "assignment", number }), { title });
    return make("th.column", open, make("small", isOmitted ? "not counted" : `out of ${outOf}`));
  });
  heads.push(make("th", "Total"), make("th", "%"), make("th", "Missing"));
  const cellsOf = ({ cells, total, share, missing }) => [
    cells.map((cell, place) => gridCell(cell, columns[place].number)),
    make("td.total", total),
    make("td.total", share),
    make("td", missing || ""),
  ];
  const key = "– missing · ? may be theirs · * a written answer is waiting · EX excused · a corner marks a note. Press a student or an assignment to open it.";
  return [grid(app, "Marks", heads, rows, cellsOf, [...columns.map(({ mean }) => mean), "", "", ""]), make("p.small", key)];
}

function standardsScreen(app, { columns, rows }) {
  if (!columns.length) return make("p", "None of this work is tied to a Common Core standard.");
  const heads = columns.map(({ code, gist }) => make("th.column", { title: gist }, code, make("small", gist)));
  const table = grid(app, "Standards", heads, rows, ({ cells }) => cells.map((cell) => gridCell(cell)), columns.map(({ mean }) => mean));
  return [table, make("p.small", "The share of points earned on each standard's questions, in the work that was handed in.")];
}

function questionCard(app, number, question) {
  const { key, label, kind, right, share, wrong, waiting } = question;
  const bar = make("span.bar", make("span", { style: `width: ${Math.min(100, 100 * share)}%` }));
  const summary = make("summary", { focusKey: label }, make("b", label), markup("span.clip", question), right && bar, make("span.figure", right));
  const line = ({ students, typed, misconception }) => make("tr", make("td", students), make("td.typed", typed), make("td", misconception));
  const head = make("tr", ["Students", "They typed", "Misconception"].map((text) => make("th", text)));
  const mark = press(".main", waiting ? count(waiting, "Mark {n} answer", "Mark {n} answers") : "See the answers", () => app.go({ page: "marking", question: key }));
  const answers = wrong.length ? make("table.plain", make("thead", head), make("tbody", wrong.map(line))) : make("p.small", "Nobody gave a wrong answer.");
  return app.folding(`${number}/${key}`, false, summary, markup("p", question), kind === "written" ? make("p", mark) : answers);
}

function assignmentScreen(app, { number, title, outOf, isOmitted, questions, rows }) {
  const onchange = ({ target }) => app.act({ do: "omit", number, is_omitted: !target.checked });
  const counts = make("label.tick", make("input", { type: "checkbox", checked: !isOmitted, onchange, focusKey: "counts" }), "Counts in the totals");
  const heads = [...questions.map(({ label }) => make("th", label.replace("Exercise ", ""))), make("th", `Out of ${outOf}`)];
  const table = grid(app, "Questions", heads, rows, ({ cells, total }) => [cells.map((cell) => gridCell(cell)), make("td.total", total)]);
  const key = "✓ right · ✗ wrong · – not tried · * to be marked by hand. A number after a sign is the tries, h the hints, and S that the solution was seen.";
  const cards = make(".scroll.tall.cards", questions.map((question) => questionCard(app, number, question)));
  return [make(".row.title", app.back(), make("h3", { tabIndex: -1 }, title), counts), make(".halves", cards, table), make("p.small", key)];
}

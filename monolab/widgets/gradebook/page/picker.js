// Asks which sheets of a file are classes, or what its columns hold. `question` is a ListQuestion's.

function listPicker(question, onAnswer) {
  addStyle();
  const picker = question.sheets ? sheetPicker(question, onAnswer) : columnPicker(question, onAnswer);
  picker.classList.add("ml-gb");
  return picker;
}

function sheetPicker({ sheets }, onAnswer) {
  const boxes = sheets.map((sheet) => make("input", { type: "checkbox", value: sheet }));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => ({ sheet: box.value, layout: null }));
  const read = press(".main", "Read the list", () => onAnswer(ticked()), { disabled: true });
  const onchange = () => (read.disabled = !ticked().length);
  const labels = boxes.map((box) => make("label.tick", box, box.value));
  return make("div", { onchange }, make("p", "Tick each sheet that is a class list."), labels, make("p", read));
}

function columnPicker({ rows, roles, layout, sheet }, onAnswer) {
  const width = Math.max(...rows.map(([, cells]) => cells.length));
  const selects = Array.from({ length: width }, (_, place) => {
    const options = Object.entries(roles).map(([value, label]) => make("option", { value }, label));
    const value = Object.keys(layout.columns).find((role) => layout.columns[role] === place) ?? "";
    return make("select", { ariaLabel: `Column ${place + 1} holds`, value }, make("option", { value: "" }, "Not used"), options);
  });
  const headings = rows.map(([number]) => make("option", { value: number }, `Row ${number}`));
  const header = make("select", { value: layout.header }, make("option", { value: 0 }, "None"), headings);
  const lines = rows.map(([number, cells]) => make("tr", make("th", { scope: "row" }, number), selects.map((_, place) => make("td", cells[place]))));
  const columns = () => Object.fromEntries(selects.map(({ value }, place) => [value, place]).filter(([role]) => role));
  const read = press(".main", "Read the list", () => onAnswer([{ sheet, layout: { header: Number(header.value), columns: columns() } }]));
  const onchange = (event) => {
    for (const other of selects) if (event && other !== event.target && other.value === event.target.value) other.value = "";
    lines.forEach((line, place) => line.classList.toggle("gb-heading", rows[place][0] <= Number(header.value)));
    read.disabled = !["name", "first", "last", "preferred"].some((role) => role in columns());
  };
  onchange();
  const head = make("tr", make("th", "Row"), selects.map((select) => make("th", select)));
  const table = make(".scroll", make("table.plain", make("thead", head), make("tbody", lines)));
  return make("div", { onchange }, table, make("p.row", make("label", "Headings: ", header), read));
}

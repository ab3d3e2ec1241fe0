// The parts of the Deal dialog that choose a board, a deck and dice. tables/designs.py reads and checks them.

import { ask, base64Of, element, students } from "./shell.js";

export const field = (label, control, className = "") => element("label", { className }, label, control);

// It starts at `first`, which may be from a file. `chosen()` gives the board. If a file was refused, it fails
// until another board is chosen.
export function boardPart({ boards, board_bytes }, first, onChange) {
  const all = [...boards];
  const list = element("select", {}, boards.map(({ name }) => new Option(name)));
  const file = element("input", { type: "file", accept: ".toml,.txt" });
  const problem = element("p", { className: "warning", role: "alert", hidden: true });
  let reading;

  list.onchange = () => {
    problem.hidden = true;
    onChange(all[list.selectedIndex]);
  };

  function chooseOwn(board) {
    all[boards.length] = board;
    list.options[boards.length] = new Option(`Own: ${board.name}`);
    list.selectedIndex = boards.length;
  }

  // One byte past the limit is enough for the server to refuse it.
  async function read(picked) {
    const content = await base64Of(picked.slice(0, board_bytes + 1));
    chooseOwn(await ask("read_board", { name: picked.name.slice(-200), content }));
    list.onchange();
  }

  function refused(error) {
    Object.assign(problem, { textContent: error.message, hidden: false });
    list.selectedIndex = -1;
  }

  // It is emptied, or the same file could not be chosen again once it has been corrected.
  file.onchange = () => (reading = read(file.files[0]).catch(refused).finally(() => (file.value = "")));

  async function chosen() {
    await reading;
    if (list.selectedIndex < 0) throw new Error("Choose a board, or another file.");
    return all[list.selectedIndex];
  }

  list.selectedIndex = boards.findIndex(({ value }) => value === first.value);
  if (list.selectedIndex < 0) chooseOwn(first);
  list.onchange();
  return { parts: [field("Board", list), field("Or a board's file", file), problem], chosen };
}

// An empty box stays as the board has it, and shows that in grey. A design fills only the boxes that it has.
export function designPart({ examples, designs }, first) {
  const text = () => element("input", { type: "text", maxLength: 1000, spellcheck: false, autocomplete: "off" });
  const boxes = { cards: text(), dealt: text(), per_salary: text(), first_die: text(), second_die: text() };
  const ofClass = students().flatMap(({ id, name }) => (designs[id] ?? []).map((each) => ({ ...each, name: `${name}: ${each.name}` })));

  const [usual, own] = [new Option("As on the board"), Object.assign(new Option("As typed below"), { hidden: true })];
  const option = ({ name, typed }) => Object.assign(new Option(name), { typed });
  const group = (label, all) => all.length > 0 && element("optgroup", { label }, all.map(option));
  const list = element("select", {}, usual, own, group("Designed by the class", ofClass), group("Examples", examples));
  const eachBox = (change) => Object.entries(boxes).forEach(([name, box]) => change(box, name));
  const fill = (design) => eachBox((box, name) => (box.value = design[name] || box.value));
  list.onchange = () => (usual.selected ? eachBox((box) => (box.value = "")) : fill(list.selectedOptions[0].typed));
  fill(first);
  const isFilled = Object.values(first).some(Boolean);
  if (isFilled) own.selected = true;
  eachBox((box) => (box.oninput = () => (own.selected = true)));

  const cards = field("Each card and its count", boxes.cards, "tables-whole");
  const deck = [cards, field("Cards dealt", boxes.dealt), field("Cards at Go", boxes.per_salary)];
  const dice = [field("Faces of die 1", boxes.first_die), field("Faces of die 2", boxes.second_die)];

  function useCards(hasCards) {
    for (const label of deck) label.hidden = !hasCards;
    for (const each of list.options) if (each.typed) each.disabled = !hasCards && !each.typed.first_die;
    if (list.selectedOptions[0].disabled) own.selected = true;
  }

  function typed() {
    const shown = Object.entries(boxes).filter(([, box]) => !box.parentElement.hidden);
    return Object.fromEntries(shown.map(([name, box]) => [name, box.value.trim()]));
  }

  const showUsual = (board) => eachBox((box, name) => (box.placeholder = board.usual[name]));
  const box = element("div", { className: "tables-design" }, field("Design", list, "tables-whole"), deck, dice);
  return { box, isFilled, useCards, showUsual, typed };
}

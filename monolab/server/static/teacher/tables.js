// The tab on which the teacher deals the class into tables, and watches them. tables/messages.py
// answers it, and only ever with what an onlooker knows.

import { addTab, ask, button, dialog, element, notify, on, redraw, shownName } from "./shell.js";
import { boardPart, designPart, field } from "./table_designs.js";

const LOOK_EVERY = 1000;
const SIZES = [2, 3, 4, 5, 6];

let [isShown, timer, drawn] = [false, null, ""];
let hall = { tables: [], to_deal: 0 };
let watched = null; // The open dialog's way to bring itself up to date.
let lastDeal = { options: {}, size: 4, design: {} }; // Where the Deal dialog starts, so that latecomers get the same game.

const panel = addTab({
  id: "tables",
  title: "Games",
  place: 60,
  onShow: () => ((isShown = true), look()),
  onHide: () => ((isShown = false), clearTimeout(timer)),
});

// The shell says when the server is away, so a look that fails is just tried again.
async function look() {
  hall = await ask("list_tables").catch(() => hall);
  draw();
  await watched?.().catch(() => {});
  clearTimeout(timer);
  if (isShown) timer = setTimeout(look, LOOK_EVERY);
}

const namesAt = (table) => table.seats.map(({ student }) => (student ? shownName(student) : "Bot"));
const words = (text) => element("p", {}, text);

// Dealing.

function list(options, chosen) {
  const made = element("select", {}, Object.entries(options).map(([value, text]) => element("option", { value }, text)));
  if (chosen) made.value = chosen;
  return made;
}

async function deal() {
  const choices = await ask("table_choices");
  const named = (values, name) => Object.fromEntries(values.map((value) => [value, name(value)]));
  const tick = (label, checked) => element("label", { className: "tick" }, element("input", { type: "checkbox", checked }), label);
  const isTicked = (label) => label.firstChild.checked;
  const { options: last, board: lastBoard = choices.boards[0] } = lastDeal;

  const [game, extension] = [list(choices.games, last.game), list({ "": "None", ...choices.extensions }, last.extension)];
  const size = list(named(SIZES, (count) => (count === 2 ? "Pairs, and a three if need be" : `Up to ${count}`)), lastDeal.size);
  const length = list({ short: "About 15 minutes", full: "Until it is won, or you end it" }, last.short === false && "full");
  const clock = list(named(choices.clocks, (seconds) => `${seconds} seconds for a decision`), last.seconds ?? choices.usual_clock);
  const coach = tick("Players may ask the coach", last.coach);
  const inflation = tick("Inflation: charges rise each round", last.inflation ?? true);
  const houseRules = Object.entries(choices.house_rules).map(([rule, sentence]) => [rule, tick(sentence, last.house_rules?.includes(rule))]);
  const whyGrey = element("small", {}, "A grey rule cannot be played with this game and board.");
  let barred;

  function greyRules() {
    const grey = barred[game.value] ?? [];
    for (const [rule, { firstChild: box }] of houseRules) {
      box.disabled = grey.includes(rule);
      box.checked &&= !box.disabled;
    }
    whyGrey.hidden = !grey.length;
  }

  const design = designPart(choices, lastDeal.design);
  const board = boardPart(choices, lastBoard, (chosen) => {
    barred = chosen.barred;
    greyRules();
    design.showUsual(chosen);
  });
  const folded = (title, open, ...parts) => element("details", { open }, element("summary", {}, title), ...parts);
  const hasOwnRules = lastBoard.value !== choices.boards[0].value || last.house_rules?.length > 0;
  const onBoard = folded("Board and house rules", hasOwnRules, board.parts, houseRules.map(([, label]) => label), whyGrey);
  const designed = folded("Own deck and dice", design.isFilled, design.box);
  const ofDeck = field("Extension", extension);
  game.onchange = () => {
    ofDeck.hidden = game.value !== "deck";
    design.useCards(game.value === "deck");
    onBoard.hidden = designed.hidden = game.value === "revised";
    inflation.hidden = game.value !== "revised";
    greyRules();
  };
  game.onchange();

  const start = async () => {
    const options = { game: game.value, short: length.value === "short", seconds: Number(clock.value), coach: isTicked(coach) };
    const chosen = onBoard.hidden ? undefined : await board.chosen();
    if (!ofDeck.hidden) options.extension = extension.value || null;
    if (!inflation.hidden) options.inflation = isTicked(inflation);
    if (chosen) options.board = chosen.value;
    if (chosen) options.house_rules = houseRules.filter(([, label]) => isTicked(label)).map(([rule]) => rule);
    const dealt = { options, size: Number(size.value), design: designed.hidden ? {} : design.typed() };
    await ask("deal_tables", dealt);
    lastDeal = { ...dealt, board: chosen };
    notify("The tables are dealt. Each student's page has a green button that leads to theirs.");
    await look();
  };
  const fields = [field("Game", game), ofDeck, field("Players at a table", size), field("Length", length), field("Clock", clock)];
  dialog("Deal the class into tables", [element("div", { className: "tables-fields" }, fields), inflation, choices.has_coach && coach, designed, onBoard], "Deal", start);
}

// Ending.

function end(tables) {
  const heading = tables.length === 1 ? `End the game at table ${tables[0].code}?` : `End all ${tables.length} games?`;
  const action = async () => {
    for (const { id } of tables) await ask("end_table", { table: id });
    await look();
  };
  dialog(heading, [words("Bots finish the round at once, so that everyone has had as many turns. Then the players see the scores.")], "End", action, { isDanger: true });
}

// Watching.

function wideDialog(heading, ...parts) {
  const made = dialog(heading, parts);
  made.classList.add("tables-wide");
  return made;
}

async function watch({ id, code }) {
  const [picture, prompt, log] = [element("img", { alt: "" }), element("p", { className: "tables-prompt" }, "Drawing the table…"), element("div")];
  let shown;
  const update = async () => {
    const table = hall.tables.find((each) => each.id === id);
    const moment = JSON.stringify([table.moves, namesAt(table)]);
    if (moment === shown) return;
    const seen = await ask("watch_table", { table: id, names: namesAt(table) });
    Object.assign(picture, { src: `data:image/svg+xml,${encodeURIComponent(seen.svg)}`, alt: seen.alt });
    prompt.textContent = seen.prompt;
    log.replaceChildren(...seen.log.map(words));
    shown = moment;
  };
  const made = wideDialog(`Table ${code}`, element("div", { className: "tables-watch" }, picture, element("div", {}, prompt, log)));
  made.addEventListener("close", () => (watched = null));
  await (watched = update)();
}

// The server escapes every name in this markup.
async function review(table) {
  const body = element("div", { className: "tables-review" }, words("Working out the luck of every throw…"));
  const made = wideDialog(`The review of table ${table.code}`, body);
  try {
    [body.innerHTML] = await Promise.all([ask("review_table", { table: table.id, names: namesAt(table) }), import("../chart.js")]);
  } catch (error) {
    made.close();
    throw error;
  }
}

// The list.

function keyed(label, action, table, className) {
  const made = button(label, action, className);
  made.dataset.key = table ? label + table.id : action.name;
  if (table) made.ariaLabel = `${label} table ${table.code}`;
  return made;
}

function stateOf(table, { student, stood_in, is_here }, number) {
  if (table.state === "over") return table.winners.includes(number) ? "won" : "";
  if (student && stood_in) return "bot plays";
  return student && !is_here ? "away" : "";
}

function card(table) {
  const names = namesAt(table);
  const rows = table.seats.map((seat, number) => {
    const state = stateOf(table, seat, number);
    const name = element("th", { scope: "row" }, names[number]);
    const cells = [element("td", { "data-state": state }, state), element("td", {}, table.scores?.[number])];
    return element("tr", { ariaCurrent: String(table.to_act === number) }, name, cells);
  });
  const round = table.rounds ? `${table.game}, round ${table.round} of ${table.rounds}` : `${table.game}, round ${table.round}`;
  const about = { gathering: "Waiting for its host to start", playing: round, over: `${table.game}, finished` }[table.state];
  const remove = () => ask("remove_table", { table: table.id }).then(look);
  const actions = [
    table.state !== "gathering" && keyed("Watch", () => watch(table), table),
    table.has_review && keyed("Review", () => review(table), table),
    table.state === "playing" ? keyed("End", () => end([table]), table) : keyed("Remove", remove, table),
  ];
  const seats = element("table", {}, element("tbody", {}, rows));
  const notes = [about, table.unusual].map((note) => note && element("small", {}, note));
  return element("article", {}, element("h2", {}, `Table ${table.code}`), notes, seats, element("div", { className: "row" }, actions));
}

function draw() {
  const { tables, to_deal } = hall;
  const moment = JSON.stringify([tables.map((table) => [{ ...table, moves: 0 }, namesAt(table)]), to_deal]);
  if (moment === drawn) return;
  drawn = moment;
  const playing = tables.filter(({ state }) => state === "playing");
  const endAll = () => end(playing);
  const dealing = Object.assign(keyed("Deal into tables…", deal, null, "main"), { disabled: !to_deal });
  const waiting = element("span", {}, `Students who are here and not in a game: ${to_deal}.`);
  const key = element("p", {}, element("small", {}, "A blue bar marks whose decision it is. An amount is a player's worth: cash, deeds and buildings."));
  const inOrder = [...tables.filter(({ state }) => state !== "over"), ...tables.filter(({ state }) => state === "over").reverse()];
  const top = element("div", { className: "row" }, dealing, playing.length > 1 && keyed("End all games", endAll), waiting);
  const none = words("No table yet. Friends can also open one themselves, on the Play page. This screen never shows a hand.");
  redraw(panel, top, tables.length ? [element("div", { className: "tables-grid" }, inOrder.map(card)), key] : none);
}

on("names", draw);

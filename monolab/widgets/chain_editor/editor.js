// The browser's half of editor.ChainEditor. Every number and sentence on show is Python's.
// A figure is [size, short text, exact text]. A pick is [row, column], with null for all of them.

const PIXELS_A_STOP = 5;
const CROWD = 18; // With more arrows than this, only loops and those that are picked show their chances.
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const unbroken = (name) => (name.length < 8 ? name.replaceAll(" ", "\u00a0") : name);
const button = (text, onclick) => element("button", { type: "button", onclick }, text);

function render({ model, el }) {
  let view = model.get("view");
  let asked = 0; // The number of the latest message. Until Python has heard it, `own` stands.
  let own = {}; // What the student has picked, and the chance to which they have moved it.
  let dragging = false;
  let names, graph, cells, bars;
  let walk = { number: view.walk, frame: null };

  const send = (action, at, text) => {
    asked = Math.max(asked + 1, Date.now());
    model.send({ do: action, at, text, number: asked });
  };
  const picked = () => own.picked ?? view.picked;
  const stops = () => (same(picked(), view.picked) ? view.stops : []);
  const chanceAt = (stop) => stop.row[view.picked[1]];
  const stopNow = () => stops().findIndex((stop) => chanceAt(stop)[2] === (own.chance ?? entry()[2]));
  const entry = () => view.rows[picked()[0]][picked()[1]];

  function pick(at, action = "pick") {
    own = { picked: at };
    send(action, at);
    paint();
  }

  function slide(number) {
    const stop = stops()[Math.min(stops().length - 1, Math.max(0, number))];
    if (stop) own.chance = chanceAt(stop)[2];
    paint();
  }

  function settle() {
    dragging = false;
    if (own.chance !== undefined) send("set", picked(), own.chance);
  }

  // The controls for what is picked.
  const title = element("b");
  const slider = element("input", { type: "range", min: 0, oninput: () => slide(slider.valueAsNumber), onchange: settle });
  slider.onpointerdown = () => (dragging = true);
  slider.onpointerup = slider.onpointercancel = () => (dragging = false);
  const typed = (action) => {
    const box = element("input", { autocomplete: "off", enterKeyHint: "done", maxLength: 20 });
    let at = null; // Leaving the box may come after a pick of something else.
    box.oninput = () => (at = picked());
    box.onchange = () => {
      if (at) send(action, at, box.value);
      at = null;
    };
    return Object.assign(box, { show: (text) => at || (box.value = text) });
  };
  const [chanceBox, nameBox] = [typed("set"), typed("rename")];
  const remove = () => {
    send("remove", picked());
    matrix.querySelector("[tabindex='0']").focus();
  };
  const startHere = button("Start here", () => send("start", picked()));
  const forArrow = part("tools", title, slider, chanceBox);
  const forState = part("tools", element("label", {}, "Name ", nameBox), startHere, button("Remove", remove));
  const says = element("p", { role: "status" });
  const [stage, matrix, shares] = [part("stage"), element("table", { role: "grid" }), element("table")];
  Object.assign(matrix, { className: "ml-chain-matrix", ariaLabel: "The transition matrix" });
  Object.assign(shares, { className: "ml-chain-shares", ariaLabel: "The share of steps in each state" });
  el.append(part("parts", stage, part("wide", matrix), part("inspector", forArrow, forState, says), part("tally", shares)));

  function build() {
    const hadFocus = matrix.contains(document.activeElement);
    names = view.names;
    graph = drawGraph(names);
    graph.discs.forEach(offerArrows);
    graph.arrows.forEach((row, a) => row.forEach(({ label }, b) => offerDrag(label, [a, b])));
    stage.replaceChildren(graph.root);
    const places = [null, ...names.keys()];
    cells = places.map((a) => places.map((b) => (a ?? b) === null ? null : cell(a, b)));
    const holder = (made) => element(made?.at.includes(null) ? "th" : "td", {}, made ?? "");
    matrix.replaceChildren(...cells.map((row) => element("tr", {}, ...row.map(holder))));
    focusable(cells[1][0], hadFocus);
    bars = names.map(() => [part("bar"), part("mark"), element("td"), element("td")]);
    const line = ([bar, mark, ...figures], n) =>
      element("tr", {}, element("th", { scope: "row" }, unbroken(names[n])), element("td", {}, part("track", bar, mark)), ...figures);
    const head = [element("td"), ...["", "Seen", ""].map((text, n) => element(n ? "th" : "td", {}, text))];
    shares.replaceChildren(element("tr", {}, ...head), ...bars.map(line));
  }

  function cell(a, b) {
    const heading = a === null ? `To ${unbroken(names[b])}` : b === null ? `From ${unbroken(names[a])}` : "";
    return Object.assign(button(heading, ({ target }) => (focusable(target), pick([a, b]))), { at: [a, b] });
  }

  // The matrix is one stop for Tab, and the arrow keys move within it.
  function focusable(wanted, takesFocus) {
    for (const each of cells.flat()) if (each) each.tabIndex = each === wanted ? 0 : -1;
    if (takesFocus) wanted.focus();
  }
  matrix.onkeydown = (event) => {
    const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!way || !event.target.at) return;
    const [row, column] = event.target.at.map((place, n) => (place ?? -1) + 1 + way[n]);
    if (cells[row]?.[column]) focusable(cells[row][column], true);
    event.preventDefault();
  };

  function onDrag(handle, { down, move, up, end }) {
    handle.onpointerdown = (event) => {
      if (event.button) return;
      handle.setPointerCapture(event.pointerId);
      down(event);
    };
    handle.onpointermove = (event) => handle.hasPointerCapture(event.pointerId) && move(event);
    handle.onpointerup = (event) => handle.hasPointerCapture(event.pointerId) && up?.(event);
    handle.onlostpointercapture = end;
  }

  // A drag to another state adds an arrow, and one that leaves and comes back adds a loop.
  function offerArrows(disc, state) {
    let hasLeft;
    onDrag(disc, {
      down: () => (hasLeft = false),
      move(event) {
        hasLeft ||= graph.stateUnder(event) !== state;
        graph.stretch(state, event);
      },
      up(event) {
        const target = graph.stateUnder(event);
        if (hasLeft && target >= 0) pick([state, target], "join");
        else if (!hasLeft) pick([state, null]);
      },
      end: () => graph.stretch(state),
    });
  }

  function offerDrag(label, at) {
    let origin, first;
    onDrag(label, {
      down(event) {
        [origin, first, dragging] = [event, -1, true];
        pick(at);
      },
      move(event) {
        const pixels = event.clientX - origin.clientX + origin.clientY - event.clientY;
        const moved = Math.trunc(pixels / PIXELS_A_STOP);
        if (first < 0) first = stopNow();
        if (first >= 0 && (moved || own.chance !== undefined)) slide(first + moved);
      },
      end: settle,
    });
  }

  function paint() {
    if (!same(names, view.names)) build();
    const [row, column] = picked();
    const isArrow = row !== null && column !== null;
    const stop = isArrow && own.chance !== undefined ? stops()[stopNow()] : null;
    const rows = view.rows.map((figures, n) => (stop && n === row ? stop.row : figures));
    const isLit = (a, b) => (row ?? column) !== null && (row ?? a) === a && (column ?? b) === b;
    const isCrowded = view.rows.flat().filter(([size]) => size).length > CROWD;
    graph.discs.forEach((disc, n) => disc.classList.toggle("ml-lit", n === row || n === column));
    names.forEach((name, a) => {
      cells[a + 1][0].ariaPressed = row === a && !isArrow;
      cells[0][a + 1].ariaPressed = column === a && !isArrow;
      rows[a].forEach(([size, text, exactly], b) => {
        const [{ lines, label }, inMatrix] = [graph.arrows[a][b], cells[a + 1][b + 1]];
        const isDrawn = size > 0 || (isArrow && isLit(a, b));
        for (const each of [lines, label, inMatrix]) each.classList.toggle("ml-lit", isLit(a, b));
        lines.style.display = isDrawn ? "" : "none";
        label.hidden = !isDrawn || (isCrowded && a !== b && !isLit(a, b));
        Object.assign(lines.style, { strokeWidth: 1.2 + 3.6 * size, strokeDasharray: size ? "" : "3 4" });
        label.textContent = inMatrix.textContent = text;
        inMatrix.title = inMatrix.ariaLabel = `From ${name} to ${names[b]}: ${exactly}`;
        inMatrix.ariaPressed = isArrow && isLit(a, b);
      });
    });
    forArrow.hidden = !isArrow;
    forState.hidden = row === null || isArrow;
    if (isArrow) paintArrow(`${names[row]} → ${names[column]}`, rows[row][column]);
    else if (row !== null) nameBox.show(names[row]);
    startHere.ariaPressed = row === view.start;
    if (says.textContent !== view.says) says.textContent = view.says;
    paintShares(stop?.shares ?? view.shares);
    if (walk.frame === null) paintToken(stop && stop.row[column][2] !== entry()[2] ? null : view.visits);
  }

  function paintArrow(name, [, , exactly]) {
    title.textContent = name;
    slider.ariaLabel = `Chance of ${name}`;
    chanceBox.ariaLabel = `Type the chance of ${name}`;
    Object.assign(slider, { max: Math.max(0, stops().length - 1), value: stopNow(), ariaValueText: exactly });
    chanceBox.show(exactly);
  }

  function paintShares(exact) {
    shares.rows[0].cells[3].textContent = exact.length ? `Long run, from ${names[view.start]}` : "";
    shares.rows[0].cells[3].hidden = !exact.length;
    bars.forEach(([, mark, , figure], n) => {
      const [size, text, exactly] = exact[n] ?? [0, "", ""];
      mark.hidden = figure.hidden = !text;
      mark.style.left = `${100 * size}%`;
      Object.assign(figure, { textContent: text, title: exactly });
    });
  }

  function paintToken(visits, hop = [view.place, view.place]) {
    const steps = visits?.reduce((sum, count) => sum + count) ?? 0;
    shares.rows[0].cells[1].textContent = `${steps.toLocaleString("en")} step${steps === 1 ? "" : "s"}`;
    bars.forEach(([bar, , seen], n) => {
      bar.style.width = `${steps && (100 * visits[n]) / steps}%`;
      seen.textContent = steps ? `${((100 * visits[n]) / steps).toFixed(1)}%` : "";
    });
    graph.moveToken(...hop);
    shares.ariaDescription = `The token is on ${names[view.place]}.`;
  }

  // The token follows Python's path, and the tally leaves out the steps that are still to come.
  function animate({ path, visits }) {
    const [began, steps] = [performance.now(), path.length - 1];
    const lasts = Math.min(600 * steps, steps > 50 ? 2500 : 5000);
    const frame = () => {
      const done = (steps * (performance.now() - began)) / lasts;
      const step = Math.floor(done);
      walk.frame = step < steps ? requestAnimationFrame(frame) : null;
      if (step >= steps) return paint();
      const counted = [...visits];
      for (const state of path.slice(step + 1)) counted[state] -= 1;
      paintToken(counted, [path[step], path[step + 1], done - step]);
    };
    frame();
  }

  function update() {
    const before = view;
    view = model.get("view");
    const isHeard = view.heard >= asked;
    if ((isHeard && !dragging) || !same(before.names, view.names)) own = {};
    if (!same(before.visits, view.visits) || !same(before.names, view.names)) {
      cancelAnimationFrame(walk.frame);
      walk.frame = null;
    }
    paint();
    const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (view.walk !== walk.number && view.path.length && moves) animate(view);
    walk.number = view.walk;
  }

  model.on("change:view", update);
  paint();
  return () => cancelAnimationFrame(walk.frame);
}

const widget = { render };

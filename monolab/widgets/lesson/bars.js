// The browser's half of drawn_inputs.BarsInput. Heights are in per cent.

const tenths = (number) => Math.round(number * 10) / 10;
const part = (name, ...children) => element("div", { className: `ml-drag-${name}` }, ...children);

function drawBars(model, el, signal) {
  el.classList.add("ml-named");
  const { labels, axis, top, step, addsUp } = model.get("_chart");
  let heights = labels.map(() => 0);
  const isFixed = () => model.get("fixed") !== null || model.get("disabled");

  const columns = labels.map((label) => {
    const column = part("column", part("bar"), part("truth"), part("number"));
    Object.assign(column, { role: "slider", tabIndex: -1, ariaOrientation: "vertical" });
    return Object.assign(column, { ariaLabel: `${axis} ${label}`.trim(), ariaValueMin: 0 });
  });
  columns[0].tabIndex = 0;
  const scale = part("scale");
  const plot = part("plot", scale, ...columns);
  Object.assign(plot, { role: "group", ariaLabel: `${model.get("label")}: a bar for each outcome` });
  const names = part("labels", ...labels.map((label) => element("span", { className: label.length < 4 ? "ml-drag-short" : "" }, label)));
  scale.ariaHidden = names.ariaHidden = true;
  const caption = element("p", { className: "ml-muted ml-drag-caption" });
  el.append(part("bars", plot, names, part("axis", axis), caption));

  function paint() {
    const fixed = model.get("fixed");
    const shown = fixed?.heights ?? heights;
    const truth = fixed?.truth ?? [];
    const gap = top / (top % 20 === 0 && top < 100 ? 4 : 5);
    const lines = Math.ceil(Math.max(top, ...shown, ...truth.map(([height]) => height)) / gap - 1e-9);
    const up = (height) => `${(100 * height) / (lines * gap)}%`;
    const line = (_, n) => element("span", { style: `bottom:${up(n * gap)}` }, `${tenths(n * gap)}%`);
    scale.replaceChildren(...Array.from({ length: lines + 1 }, line));
    plot.classList.toggle("ml-drag-fixed", isFixed());
    columns.forEach((column, n) => {
      const [bar, mark, number] = column.children;
      const [chance, exactly] = truth[n] ?? [];
      const said = `${tenths(shown[n])}%`;
      bar.style.height = up(shown[n]);
      mark.hidden = !exactly;
      mark.style.height = up(chance ?? 0);
      number.style.bottom = up(chance ?? shown[n]);
      number.textContent = exactly ? tenths(chance) : tenths(shown[n]) || "";
      column.title = exactly ? `You drew ${said}. The chance is ${exactly}.` : "";
      Object.assign(column, { ariaValueNow: tenths(shown[n]), ariaValueMax: lines * gap });
      Object.assign(column, { ariaValueText: column.title || said, ariaReadOnly: isFixed() });
    });
    caption.replaceChildren(...captionFor(fixed));
  }

  function captionFor(fixed) {
    if (fixed?.truth) return [part("bar"), " You drew ", part("truth"), " The true chance, in %"];
    if (fixed) return [];
    const total = tenths(heights.reduce((sum, height) => sum + height));
    if (!total || !addsUp) return ["Drag the bars up, or sweep across them. The arrow keys work too."];
    if (total === 100) return ["Your bars add up to 100%."];
    return [`Your bars add up to ${total}%. Commit scales them to 100%, in the same shape.`];
  }

  const draft = keepDraft(model, el, signal, () => heights.join(" "), (text) => {
    const read = text.trim().split(/\s+/).map(Number);
    const fits = read.length === labels.length && read.every((height) => height >= 0 && height <= 100);
    heights = fits ? read : labels.map(() => 0);
  });

  function set(n, wanted) {
    const height = tenths(Math.min(top, Math.max(0, Math.round(wanted / step) * step)));
    if (isFixed() || height === heights[n]) return;
    heights[n] = height;
    paint();
    draft.changed();
  }

  function choose(n) {
    columns.forEach((column, each) => (column.tabIndex = each === n ? 0 : -1));
    columns[n].focus({ preventScroll: true });
  }

  // A quick sweep skips columns, so those between two events get the heights on the line between.
  let last = null;
  function sweep(event) {
    const box = plot.getBoundingClientRect();
    const across = Math.floor(((event.clientX - box.left) / box.width) * labels.length);
    const n = Math.min(labels.length - 1, Math.max(0, across));
    const height = (top * (box.bottom - event.clientY)) / box.height;
    const [from, before] = last ?? [n, height];
    for (let each = Math.min(from, n) + 1; each < Math.max(from, n); each++) {
      set(each, before + ((height - before) * (each - from)) / (n - from));
    }
    set(n, height);
    choose(n);
    last = [n, height];
  }
  plot.onpointerdown = (event) => {
    if (isFixed() || event.button) return;
    event.preventDefault();
    plot.setPointerCapture(event.pointerId);
    sweep(event);
  };
  plot.onpointermove = (event) => last && sweep(event);
  plot.onlostpointercapture = () => (last = null);

  plot.onkeydown = (event) => {
    const n = columns.indexOf(event.target);
    const rise = { ArrowUp: step, ArrowDown: -step, PageUp: 5 * step, PageDown: -5 * step, Home: -top, End: top };
    const move = { ArrowLeft: -1, ArrowRight: 1 };
    if (event.key in rise) set(n, heights[n] + rise[event.key]);
    else if (event.key in move) choose(Math.min(labels.length - 1, Math.max(0, n + move[event.key])));
    else if (isEnter(event) && !isFixed()) draft.enter();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return () => {
    draft.follow();
    paint();
  };
}

const widget = { render: control(drawBars, "fixed") };

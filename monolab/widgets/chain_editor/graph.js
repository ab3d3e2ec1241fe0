// A chain's graph: states on a ring, and an arrow with a chance for each entry of the matrix.
// Lines are SVG. States and chances are HTML over it, so that names wrap and stay text.

const [WIDTH, HEIGHT, RADIUS] = [340, 300, 29];

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function shape(tag, className, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.setAttribute("class", className);
  made.append(...children);
  return made;
}

const part = (name, ...children) => element("div", { className: `ml-chain-${name}` }, ...children);
const toward = ([x, y], angle, length) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];
const bearing = ([x, y], [toX, toY]) => Math.atan2(toY - y, toX - x);
const apart = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
const placed = ([x, y]) => ({ left: `${(100 * x) / WIDTH}%`, top: `${(100 * y) / HEIGHT}%` });
const samples = (at) => Array.from({ length: 61 }, (_, n) => at(n / 60));

// Each state's centre, and the way that leads out of the ring from it.
function ring(count) {
  const first = count < 3 ? Math.PI : -Math.PI / 2 - Math.PI / count;
  const angles = Array.from({ length: count }, (_, n) => first + (2 * Math.PI * n) / count);
  const downs = angles.map(Math.sin);
  const [highest, lowest] = [Math.min(...downs), Math.max(...downs)];
  const [wide, tall] = [count === 4 ? 125 : count === 3 ? 112 : 98, count < 3 ? 0 : 172 / (lowest - highest)];
  const centre = (angle, down) => [WIDTH / 2 + wide * Math.cos(angle), HEIGHT / 2 + tall * (down - (highest + lowest) / 2)];
  return angles.map((angle, n) => ({ at: count > 1 ? centre(angle, downs[n]) : [WIDTH / 2, HEIGHT / 2], out: angle }));
}

// A curve from one state to another, or a loop on the outer side of a state.
function curve(from, to) {
  if (from === to) {
    const middle = toward(from.at, from.out, RADIUS + 8);
    return samples((t) => toward(middle, from.out + Math.PI * (2 * t - 1), 17));
  }
  const middle = from.at.map((x, n) => (x + to.at[n]) / 2);
  const pull = toward(middle, bearing(from.at, to.at) - Math.PI / 2, 36);
  return samples((t) => pull.map((x, n) => (1 - t) ** 2 * from.at[n] + 2 * t * (1 - t) * x + t ** 2 * to.at[n]));
}

function arrowBetween(from, to, count) {
  const route = curve(from, to);
  const clear = route.filter((point) => Math.min(apart(point, from.at), apart(point, to.at)) > RADIUS + 1);
  const tip = clear.at(-1);
  const shaft = clear.filter((point) => apart(point, tip) > 9);
  const back = bearing(tip, shaft.at(-1));
  const [line, head] = [shape("polyline", ""), shape("polygon", "")];
  line.setAttribute("points", [...shaft, toward(tip, back, 8)].join(" "));
  head.setAttribute("points", [tip, toward(tip, back - 0.45, 13), toward(tip, back + 0.45, 13)].join(" "));
  // Arrows cross in the middle of a larger ring, so its chances stand nearer their sources.
  const along = from === to ? 0.5 : count > 3 ? 0.3 : 0.45;
  const label = part("chance");
  Object.assign(label.style, placed(clear[Math.floor(along * clear.length)]));
  return { route: [from.at, ...route, to.at], lines: shape("g", "", line, head), label };
}

// The matrix says all that this does, to a keyboard and a screen reader.
function drawGraph(names) {
  const states = ring(names.length);
  const arrows = states.map((from) => states.map((to) => arrowBetween(from, to, names.length)));
  const discs = states.map(({ at }, n) => {
    const disc = Object.assign(part("state", element("span", {}, names[n])), { title: names[n] });
    Object.assign(disc.style, placed(at));
    return disc;
  });
  const band = shape("line", "ml-chain-band");
  const lines = shape("svg", "", ...arrows.flat().map((arrow) => arrow.lines), band);
  lines.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  const token = part("token");
  const root = part("graph", lines, ...discs, ...arrows.flat().map((arrow) => arrow.label), token);
  root.ariaHidden = true;
  const pointOf = (event) => {
    const box = root.getBoundingClientRect();
    return [(event.clientX - box.left) * (WIDTH / box.width), (event.clientY - box.top) * (HEIGHT / box.height)];
  };
  const perch = ([x, y]) => [x, y + RADIUS - 5];
  return {
    root,
    discs,
    arrows,
    stateUnder: (event) => states.findIndex(({ at }) => apart(at, pointOf(event)) < RADIUS + 10),
    // The line that follows a drag out of a state. With no event it goes.
    stretch(state, event) {
      const ends = [...states[state].at, ...(event ? pointOf(event) : states[state].at)];
      ["x1", "y1", "x2", "y2"].forEach((name, n) => band.setAttribute(name, ends[n]));
    },
    // Puts the token this far along an arrow, or at rest on its target.
    moveToken(source, target, along = 1) {
      const route = [perch(states[source].at), ...arrows[source][target].route.slice(6, -6), perch(states[target].at)];
      Object.assign(token.style, placed(route[Math.floor(along * (route.length - 1))]));
    },
  };
}

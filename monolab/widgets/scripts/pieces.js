// The browser's half of live_board.LiveBoard: it hops the tokens.

// Each token has its own spot in a box, by a sequence that spreads any number of them evenly.
function spot([left, top, width, height], token, count) {
  const across = count > 1 ? (0.5 + token * 0.7548777) % 1 : 0.5;
  const down = count > 1 ? (0.5 + token * 0.5698403) % 1 : 0.5;
  return { left: `${100 * (left + across * width)}%`, top: `${100 * (top + down * height)}%` };
}

// A token grows as it leaves the board between two places. A crowd only slides.
function keyframes(spots, route, hops) {
  const last = spots.length - 1;
  return spots.flatMap((at, n) => {
    const landed = { ...at, scale: 1, offset: n / last };
    const isAloft = hops && n < last && route[n] !== route[n + 1];
    return isAloft ? [landed, { scale: 1.35, offset: (n + 0.5) / last }] : [landed];
  });
}

// On a phone the controls float over the board. A press scrolls it clear, and leaves them in place.
function uncover(el, event) {
  const controls = event.target.closest?.(".ml-live-board > .ml-controls");
  if (!controls?.parentElement.contains(el)) return;
  const covered = el.getBoundingClientRect().bottom - controls.getBoundingClientRect().top;
  if (covered > 0) el.closest(".ml-step")?.scrollBy(0, covered);
}

function render({ model, el }) {
  el.ariaHidden = "true";
  const onClick = (event) => uncover(el, event);
  document.addEventListener("click", onClick, true);

  const draw = (isNew) => {
    const { routes = [], pieces = [], wait, seconds } = model.get("tokens");
    const places = model.get("places");
    while (el.children.length > routes.length) el.lastChild.remove();
    routes.forEach((route, n) => {
      const token = el.children[n] ?? el.appendChild(document.createElement("b"));
      const [background = "", color = "", label = ""] = pieces[n] ?? [];
      const spots = route.map((place) => spot(places[place][pieces[n] ? 0 : 1], n, routes.length));
      token.className = pieces[n] ? "" : "ml-dot";
      token.textContent = label;
      Object.assign(token.style, { background, color }, spots.at(-1));
      token.hop?.cancel();
      if (isNew && seconds && spots.length > 1) {
        const timing = { delay: 1000 * wait, duration: 1000 * seconds, fill: "backwards" };
        token.hop = token.animate(keyframes(spots, route, pieces[n]), timing);
      }
    });
  };
  model.on("change:tokens", () => draw(true));
  model.on("change:places", () => draw(false));
  draw(false);
  return () => document.removeEventListener("click", onClick, true);
}

const widget = { render };

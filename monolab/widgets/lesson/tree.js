// The browser's half of drawn_inputs.TreeInput. A branch is known by its path: "Tail → Head".

const THEN = " → ";
const part = (tag, name, ...children) => element(tag, { className: `ml-tree-${name}` }, ...children);

function branchesIn(text) {
  const pairs = text.split(";").map((branch) => branch.match(/^\s*([^:]+): ?(.*)$/)?.slice(1));
  return new Map(pairs.filter(Boolean));
}

function drawTree(model, el, signal) {
  el.classList.add("ml-named");
  const forks = new Map(Object.entries(model.get("_forks")));
  const next = (path) => forks.get(path).map((outcome) => [path ? path + THEN + outcome : outcome, outcome]);
  let grown = new Map();
  let onShow = null;
  const text = () => [...grown].map(([path, chance]) => `${path}: ${chance}`).join("; ");
  const draft = keepDraft(model, el, signal, text, (value) => (grown = branchesIn(value)));
  const stages = part("div", "stages", ...model.get("_stages").map((name) => element("b", {}, name)));
  const root = part("div", "root");
  const tree = part("div", "frame", stages, root);
  tree.style.setProperty("--stages", Math.max(...[...forks.keys()].map((path) => path.split(THEN).length)));
  el.append(Object.assign(tree, { role: "group", ariaLabel: model.get("label") }));

  function toggle(path, isOpen) {
    for (const each of [...grown.keys()]) {
      if (!path || each.startsWith(path + THEN)) grown.delete(each);
    }
    if (!isOpen) for (const [branch] of next(path)) grown.set(branch, "");
    paint();
    const [name, wanted] = isOpen ? ["button", path] : ["input", next(path)[0][0]];
    [...root.querySelectorAll(name)].find((each) => each.name === wanted).focus();
    draft.changed();
  }

  // The button at the end of a branch, and the branches that grow from it.
  function fork(path, branches, fixed) {
    if (!next(path).length) return [];
    const isOpen = next(path).some(([branch]) => branches.has(branch));
    const where = path ? `after ${path}` : "at the start";
    const button = element("button", { type: "button", name: path, className: "ml-tree-knot ml-once" });
    Object.assign(button, { textContent: isOpen ? "−" : "+", onclick: () => toggle(path, isOpen) });
    button.title = button.ariaLabel = `${isOpen ? "Cut the branches" : "Grow branches"} ${where}`;
    button.disabled = model.get("disabled");
    if (!isOpen) return fixed ? [] : [button, ...(path ? [] : [part("span", "hint", "Press + to grow the tree.")])];
    const list = element("ul", {}, ...next(path).map((each) => branch(...each, branches, fixed)));
    return [fixed ? part("span", "knot") : button, list];
  }

  function branch(path, outcome, branches, fixed) {
    const chance = fixed ? element("b", {}, branches.get(path)) : box(path);
    const label = part("label", "branch", element("span", {}, outcome), chance, part("i", "mark"));
    const product = fixed && Object.hasOwn(fixed.products, path);
    const tip = product ? [part("span", "product", `path: ${fixed.products[path]}`)] : [];
    return element("li", {}, label, ...fork(path, branches, fixed), ...tip);
  }

  function box(path) {
    const input = element("input", { name: path, value: grown.get(path) ?? "", maxLength: 30, placeholder: "?" });
    Object.assign(input, { ariaLabel: `Chance on the branch ${path}`, autocomplete: "off", autocapitalize: "off" });
    input.readOnly = model.get("disabled");
    input.oninput = () => {
      grown.set(path, input.value.replaceAll(";", " "));
      onShow = state();
      showMarks();
      draft.changed();
    };
    input.onkeydown = (event) => {
      if (isEnter(event)) draft.enter();
    };
    return input;
  }

  function showMarks() {
    const marks = new Map(Object.entries(model.get("marks")));
    for (const input of root.querySelectorAll("input")) {
      const [written, isRight] = marks.get(input.name) ?? [];
      const stands = written === input.value.trim();
      input.ariaInvalid = stands ? !isRight : null;
      input.nextSibling.textContent = stands ? (isRight ? "✓" : "✗") : "";
    }
  }

  const state = () => JSON.stringify([text(), model.get("fixed"), model.get("disabled")]);
  function paint() {
    const fixed = model.get("fixed");
    if (onShow !== state()) root.replaceChildren(...fork("", fixed ? branchesIn(fixed.text) : grown, fixed));
    onShow = state();
    showMarks();
  }

  return () => {
    draft.follow();
    paint();
  };
}

const widget = { render: control(drawTree, "fixed", "marks") };

// <ml-chart> draws a Vega-Lite spec at the width that it is given. It follows Vega, in one module.
//
// The spec comes as `data-spec`. A style sheet may set --ml-chart-background, and --ml-chart-fit:
// scale for a chart that is part of a larger picture, and so shrinks with it and offers no file.

const STYLE = `
  :host { display: grid; max-width: 100%; }
  figure {
    position: relative; margin: 0; min-width: 0; color: #1c2430;
    background: var(--ml-chart-background, white);
    font: 13px/1.3 Arial, Helvetica, "Liberation Sans", sans-serif;
  }
  figcaption:not(:empty) { padding: 6px 8px 2px; font-size: 15px; font-weight: bold; }
  svg { display: block; width: 100%; height: auto; background: none !important; }
  .hover_marks path:hover { fill-opacity: 0.07; }
  .tip {
    position: absolute; z-index: 5; width: max-content; max-width: 80%; padding: 4px 8px;
    border-radius: 4px; background: #1c2430; color: white; white-space: pre-line;
    pointer-events: none;
  }
  .tip::first-line { font-weight: bold; }
  button {
    display: block; margin-left: auto; min-height: 24px; border: 0; background: none;
    color: #566170; font: inherit; font-size: 11px; text-decoration: underline; cursor: pointer;
  }
  [hidden] { display: none; }
`;
const PARTS = `
  <style>${STYLE}</style>
  <div class="ruler"></div>
  <figure>
    <figcaption></figcaption>
    <div class="plot" role="img"></div>
    <div class="tip" hidden></div>
    <button type="button">Save as SVG</button>
  </figure>
`;

function viewOf(spec) {
  return new vega.View(vega.parse(vegaLite.compile(spec).spec), { renderer: "none" });
}

class ChartElement extends HTMLElement {
  static observedAttributes = ["data-spec"];
  #spec;
  #view;
  #design;
  #drawing = Promise.resolve();
  #resizing = new ResizeObserver(() => this.#redraw());

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).innerHTML = PARTS;
    this.#part("button").onclick = () => this.#save();
    this.#part(".plot").onpointerleave = (event) => {
      if (event.pointerType !== "touch") this.#tell(event);
    };
  }

  attributeChangedCallback(_name, _old, text) {
    this.#spec = JSON.parse(text);
    const { title, description, width } = this.#spec;
    this.style.gridTemplateColumns = `minmax(0, ${width}px)`;
    this.#part("figcaption").textContent = title?.text.join(" ") ?? "";
    this.#part(".plot").setAttribute("aria-label", description);
    this.#redraw();
  }

  connectedCallback() {
    this.#resizing.observe(this.#part(".ruler"));
    this.#redraw();
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
    this.#view?.finalize();
    this.#design = undefined;
  }

  #part(selector) {
    return this.shadowRoot.querySelector(selector);
  }

  // A view may not be changed while it runs.
  #redraw() {
    this.#drawing = this.#drawing.then(() => this.#draw()).catch(reportError);
  }

  // The title is left to HTML, which wraps it. If only the data have changed, the view is kept.
  async #draw() {
    const room = this.#part(".ruler").clientWidth;
    if (!room || !this.#spec) return;
    const { datasets, title, description, ...rest } = this.#spec;
    const isInset = getComputedStyle(this).getPropertyValue("--ml-chart-fit").trim() === "scale";
    const width = isInset ? rest.width : room;
    const params = rest.params.map((param) => (param.name === "room" ? { ...param, value: width } : param));
    const design = JSON.stringify([width, rest]);
    if (design !== this.#design) {
      this.#view?.finalize();
      this.#view = viewOf({ ...rest, width, params }).renderer("svg").initialize(this.#part(".plot"));
      this.#view.tooltip(() => {});
      for (const type of ["pointermove", "pointerdown"]) {
        this.#view.addEventListener(type, (event, item) => this.#tell(event, item?.tooltip));
      }
      this.#design = design;
    }
    this.#part("button").hidden = isInset;
    this.#part(".tip").hidden = true;
    for (const [name, rows] of Object.entries(datasets)) this.#view.data(name, structuredClone(rows));
    await this.#view.resize().runAsync();
    this.#part(".plot svg")?.setAttribute("aria-hidden", true); // It has a description, and a table.
  }

  // The tooltip goes above the pointer, clear of a finger, and stays within the chart's sides.
  #tell(event, text) {
    const tip = this.#part(".tip");
    tip.hidden = !text;
    if (!text) return;
    tip.textContent = text;
    const { left, top, width } = this.#part("figure").getBoundingClientRect();
    const x = event.clientX - left - tip.offsetWidth / 2;
    const above = event.clientY - top - tip.offsetHeight - 16;
    tip.style.left = `${Math.max(0, Math.min(x, width - tip.offsetWidth))}px`;
    tip.style.top = `${above < 0 ? event.clientY - top + 24 : above}px`;
  }

  async #save() {
    const svg = await viewOf(structuredClone(this.#spec)).toSVG();
    const link = document.createElement("a");
    link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
    link.download = "chart.svg";
    link.click();
  }
}

if (!customElements.get("ml-chart")) customElements.define("ml-chart", ChartElement);

export default {};

// The browser's half of chart.LiveChart. drawing/charts/scripts/chart.js defines <ml-chart>.

function render({ model, el }) {
  const row = el.appendChild(document.createElement("div"));
  row.style.cssText = "display:flex;flex-wrap:wrap;gap:0 1em;align-items:flex-start";
  const chart = document.createElement("ml-chart");
  const table = row.appendChild(document.createElement("div"));

  const showChart = () => {
    const spec = model.get("_spec");
    if (!spec) return chart.remove();
    chart.dataset.spec = spec;
    if (!chart.parentNode) row.prepend(chart);
  };
  // The line that opens the table is kept, so that it stays open and keeps the focus.
  const showTable = () => {
    const fresh = document.createElement("div");
    fresh.innerHTML = model.get("_table");
    const [shown, next] = [table.firstChild, fresh.firstChild];
    if (!shown || !next) return table.replaceChildren(...fresh.children);
    while (shown.children.length > 1) shown.lastChild.remove();
    shown.append(...[...next.children].slice(1));
  };
  model.on("change:_spec", showChart);
  model.on("change:_table", showTable);
  showChart();
  showTable();
}

const widget = { render };

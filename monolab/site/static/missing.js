// A link to a notebook that neither the site nor this browser has leads where any lost link does.

const path = new URLSearchParams(location.search).get("path");

window.monolabStatus.whenAppExists(async ({ serviceManager }) => {
  if (!path?.endsWith(".ipynb")) return;
  await serviceManager.ready;
  await serviceManager.contents.get(path, { content: false }).catch(() => location.replace("../404.html"));
});

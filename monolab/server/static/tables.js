// Leads a student who has a game going back to its table, from any other page of the site.

const { live } = window.monolab;
const isTheGame = /^play(-[^/]*)?\//.test(location.pathname.slice(live.root.length));

const link = Object.assign(document.createElement("a"), { id: "ml-my-game", href: `${live.root}play/` });
link.style.cssText =
  "position:fixed;z-index:1002;bottom:12px;left:12px;max-width:calc(100vw - 60px);padding:12px 18px;border-radius:10px;" +
  "color:#fff;background:#00785a;box-shadow:0 3px 14px #0005;font:600 17px/1.3 system-ui,sans-serif;text-decoration:none";

function show(code) {
  link.textContent = `You have a game at table ${code}. Go to it →`;
  if (code) document.body.append(link);
  else link.remove();
}

if (!isTheGame) {
  live.on("my_game", show);
  live.on("ready", () => live.ask("my_game").then(show, () => {}));
  live.on("state", ({ student }) => student || show(null));
}

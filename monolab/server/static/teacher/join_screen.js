// What the teacher projects: the address, the code and the QR code. Nothing here is secret.

import { addTab, ask, classroom, element, on, students } from "./shell.js";

const panel = addTab({ id: "join", title: "Join", place: 80 });
const [how, who] = [element("div", { className: "join-how" }), element("div", { className: "join-who" })];
panel.append(how, who);
let shownCode;

async function drawCode() {
  const { url, code, qr } = await ask("join_screen");
  const isLocal = /^(127\.|localhost$|\[::1\]$)/.test(new URL(url).hostname);
  const onlyHere = ["Only this computer can reach that address. For a class, start the server with ", element("code", {}, "--ip 0.0.0.0"), "."];
  const steps = element(
    "div",
    {},
    element("p", {}, "Go to"),
    element("p", { className: "join-url" }, url.replace(/\/$/, "")),
    element("p", {}, "and type the code"),
    element("p", { className: "join-code" }, `${code.slice(0, 4)}-${code.slice(4)}`),
    isLocal && element("small", { className: "warning" }, onlyHere),
  );
  how.replaceChildren(steps, element("img", { src: qr, alt: "A QR code for joining the class" }));
}

function drawWho() {
  const here = students().filter(({ is_here }) => is_here);
  const { has_list, is_locked } = classroom();
  const count = has_list ? `${here.length} of ${students().length} here` : `${here.length} here`;
  const names = here.map(({ name }) => element("span", {}, name));
  who.replaceChildren(element("b", {}, is_locked ? `${count}. The class is locked.` : count), ...names);
}

on("class", ({ code }) => {
  if (code !== shownCode) drawCode().then(() => (shownCode = code), () => {});
  drawWho();
});
on("names", drawWho);

// Shows who is working, in the same corner of every page. A page that keeps work asks at once.

const { monolab } = window;
const bar = Object.assign(document.createElement("div"), { id: "ml-name", role: "region", ariaLabel: "Student" });
document.body.prepend(bar);
monolab.showName(bar);

if (document.querySelector("meta[name=monolab-keeps-work]")) {
  const hint = Object.assign(document.createElement("p"), { id: "ml-nobody" });
  hint.textContent = "Press “Who is working?” at the top, and your work will show here.";
  bar.after(hint);
  monolab.askOnce();
}

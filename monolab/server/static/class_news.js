// What a student's pages show of their class: a pause, the lesson that it is held to, open quizzes
// and new comments. pacing.py and quizzes/taking.py are the other half.

const { live } = window.monolab;

const WORDS = {
  paused: "Your teacher has paused the class",
  pausedLead: "Your work is saved. This page will carry on by itself.",
  notMe: ({ name }) => `I am not ${name}`,
  heading: "From your class",
  held: "Your class is on this lesson now",
  open: "A quiz is open",
  begun: "Carry on with your quiz",
  finished: "Handed in",
  released: "See your results",
  comment: "New comment from your teacher",
  dismiss: "Not now",
};
const STYLE = `
#ml-paused { width: 100vw; max-width: none; height: 100dvh; max-height: none; margin: 0; padding: 30vh 20px 0; box-sizing: border-box;
  border: 0; outline: 0; color: #fff; background: #1c2430; font: 20px/1.4 system-ui, sans-serif; text-align: center; }
#ml-paused h2 { margin: 0; font-size: clamp(26px, 5vw, 48px); }
#ml-paused button { margin-top: 12vh; padding: 8px; border: 0; color: #c8d0da; background: none; font: 15px system-ui, sans-serif; text-decoration: underline; cursor: pointer; }
#ml-calls { position: fixed; z-index: 1002; inset: auto 0 62px; width: fit-content; max-width: 94vw; margin: auto; font: 16px/1.3 system-ui, sans-serif; }
#ml-calls p { display: flex; margin: 4px 0 0; border-radius: 10px; background: #0b62a4; box-shadow: 0 3px 14px #0005; }
#ml-calls :is(a, button) { padding: 10px 14px; border: 0; color: #fff; background: none; font: inherit; cursor: pointer; }
#ml-calls a { flex: 1; text-decoration: underline; overflow-wrap: anywhere; }
#ml-calls button { flex: none; font-size: 14px; }
#ml-class-news .ml-now { border: 2px solid #0b62a4; background: #eaf3fa; }
.main small.ml-commented { color: #8a3b00; font-weight: 700; }`;

const make = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

const FREE = { is_paused: false, hold: null };
let [pace, quizzes, lapse] = [FREE, [], null];
const dismissed = new Set();

// A modal dialog leaves the page as it is, and gives the keyboard back to the box that had it.
const curtain = make("dialog", { id: "ml-paused", ariaLabel: WORDS.paused, tabIndex: -1 });
curtain.oncancel = (event) => event.preventDefault();
curtain.onclose = () => drawCurtain();
// JupyterLab's shortcuts listen to the whole document.
addEventListener("keydown", (event) => curtain.contains(event.target) && event.stopImmediatePropagation(), true);

function drawCurtain() {
  if (!pace.is_paused) return curtain.open && curtain.close();
  if (curtain.open) return;
  const heading = make("h2", { tabIndex: -1, autofocus: true, style: "outline: 0" }, WORDS.paused);
  const leave = make("button", { type: "button", onclick: () => live.askWho() }, WORDS.notMe(live.state()));
  curtain.replaceChildren(heading, make("p", {}, WORDS.pausedLead), leave);
  document.body.append(curtain);
  curtain.showModal();
}

// Each has a `title`, some `words` and a `link`. One that `isNow` calls the student from any page.
function calls() {
  const at = (path) => new URL(live.root + path, location.href);
  const ofQuiz = ({ number, title, stage, is_released }) => {
    const words = WORDS[stage === "finished" && is_released ? "released" : stage];
    return { title, words, link: at(`quiz/#class-${number}`), isNow: stage !== "finished" };
  };
  const held = pace.hold ? [{ title: pace.hold.title, words: WORDS.held, link: at(`${pace.hold.page}/`), isNow: true }] : [];
  return [...held, ...quizzes.map(ofQuiz)].sort((one, other) => other.isNow - one.isNow);
}

const section = make("section", { id: "ml-class-news" });

function drawFrontPage() {
  const item = ({ title, words, link, isNow }) => {
    const text = make("span", {}, make("b", {}, title), make("small", {}, words));
    return make("li", { className: isNow ? "ml-now" : "" }, make("a", { className: "main", href: link }, text));
  };
  const items = calls().map(item);
  section.replaceChildren(make("h2", {}, WORDS.heading), make("ul", {}, ...items));
  if (items.length) document.querySelector("main").prepend(section);
  else section.remove();
  drawComments();
}

// classwork/work/comments.py describes these entries.
async function drawComments() {
  const { student } = live.state();
  const entries = student ? window.monolab.entriesOf(student) : [];
  const isBeside = (one, other) => one.assignment === other.assignment && one.key === other.key;
  const isRead = (said) => entries.some((each) => each.kind === "read" && isBeside(each, said) && Number(each.value) >= said.time);
  const unread = entries.filter((each) => ["comment", "feedback"].includes(each.kind) && each.value && !isRead(each));
  const pages = unread.length ? await live.ask("lesson_pages").catch(() => ({})) : {};
  document.querySelectorAll(".ml-commented").forEach((badge) => badge.remove());
  for (const [page, number] of student === live.state().student ? Object.entries(pages) : []) {
    const card = unread.some(({ assignment }) => assignment === String(number)) && document.querySelector(`a.main[href="${page}/"]`);
    if (card) card.lastChild.append(make("small", { className: "ml-commented" }, `✉ ${WORDS.comment}`));
  }
}

const banners = make("div", { id: "ml-calls", role: "status" });

function drawBanners() {
  const isHere = ({ pathname, hash }) => location.pathname.replace(/index\.html$/, "") === pathname && (!hash || hash === location.hash);
  const banner = ({ title, words, link }) => {
    const dismiss = make("button", { type: "button", onclick: () => (dismissed.add(link.href), draw()) }, WORDS.dismiss);
    return make("p", {}, make("a", { href: link }, `${words}: ${title}`), dismiss);
  };
  const now = calls().filter(({ isNow }) => isNow);
  const shown = now.some(({ link }) => link.hash && isHere(link)) ? [] : now.filter(({ link }) => !isHere(link) && !dismissed.has(link.href));
  banners.replaceChildren(...shown.slice(0, 2).map(banner));
  if (!banners.isConnected) document.body.append(banners);
}

function draw() {
  if (document.readyState === "loading") return;
  drawCurtain();
  if (document.getElementById("privacy")) drawFrontPage();
  else drawBanners();
}

// It outlasts a lost connection, as when the server is restarted, but not its time.
function follow(news) {
  pace = news;
  clearTimeout(lapse);
  if (news.seconds) lapse = setTimeout(() => follow(FREE), 1000 * news.seconds);
  draw();
}

const fetchQuizzes = () => live.ask("my_quizzes").then((found) => ((quizzes = found), draw()), () => {});

document.head.append(make("style", {}, STYLE));
live.on("pace", follow);
live.on("quizzes", fetchQuizzes);
live.on("ready", () => (live.ask("class_pace").then(follow, () => {}), fetchQuizzes()));
live.on("state", ({ student }) => student || ((quizzes = []), dismissed.clear(), follow(FREE)));
live.on("work", () => document.getElementById("privacy") && drawComments());
for (const event of ["DOMContentLoaded", "hashchange"]) addEventListener(event, draw);

// The lesson that the teacher is looking at, with its columns and rows. Its tabs all follow it.

import { ask, button, classId, element, notify, on, state } from "./shell.js";

const CHOSEN = `monolab-lesson:${classId}`;

export const lesson = { page: null, number: 0, patience: 0, columns: [], rows: new Map() };
const news = new EventTarget();
const selects = [];

// The events are "chosen", and "rows" when a student's work on it has changed.
export const onLesson = (event, listener) => news.addEventListener(event, () => listener());

export function lessonSelect() {
  selects.push(element("select", { ariaLabel: "Lesson", className: "lesson-select", onchange: ({ target }) => choose(target.value) }));
  return selects.at(-1);
}

let wanted = null;

async function choose(page) {
  wanted = page;
  sessionStorage.setItem(CHOSEN, page);
  selects.forEach((select) => (select.value = page));
  try {
    const { lesson: number, ...outline } = await ask("watch_lesson", { page });
    const isSame = lesson.page === page && JSON.stringify(lesson.columns) === JSON.stringify(outline.columns);
    if (wanted !== page || isSame) return;
    Object.assign(lesson, outline, { page, number, rows: new Map() });
    news.dispatchEvent(new Event("chosen"));
  } catch (error) {
    if (error.kind !== "offline") notify(error.message, true);
  }
}

on("rows", ({ page, rows }) => {
  if (page !== lesson.page) return;
  for (const [student, row] of Object.entries(rows)) lesson.rows.set(student, row && { ...row, heardAt: performance.now() });
  news.dispatchEvent(new Event("rows"));
});

const LATELY = 5 * 60_000;
const latestOf = (lessons) => lessons.reduce((one, other) => (other.worked > one.worked ? other : one));

// A button that leads to the lesson which the class has gone on to, if they have.
export async function onwardButton() {
  const lessons = await ask("list_lessons");
  const [latest, shown] = [latestOf(lessons), lessons.find(({ page }) => page === lesson.page)];
  return latest.worked > shown.worked + LATELY && button(`The latest work is on “${latest.title}” →`, () => choose(latest.page));
}

let listed = "";

// It opens on the lesson that the class is held to, or else the one that they last worked on.
async function listLessons() {
  const [lessons, { hold }] = await Promise.all([ask("list_lessons"), ask("class_pace")]).catch(() => [[], {}]);
  if (!lessons.length) return;
  const options = JSON.stringify(lessons.map(({ page, title }) => [page, title]));
  for (const select of options === listed ? [] : selects) {
    select.replaceChildren(...lessons.map(({ page, title }) => element("option", { value: page }, title)));
  }
  listed = options;
  const pages = [sessionStorage.getItem(CHOSEN), hold?.page, latestOf(lessons).page];
  choose(pages.find((page) => lessons.some((each) => each.page === page)));
}

on("ready", listLessons);
// The teacher may be back from adding a notebook to the site.
addEventListener("focus", () => state().is_ready && listLessons());

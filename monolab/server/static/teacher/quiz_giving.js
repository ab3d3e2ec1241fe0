// Where the teacher gives the class server a quiz from the quiz maker.

import { ask, base64Of, dialog, element, notify } from "./shell.js";

const MAX_BYTES = 1_000_000;

// `onGiven` gets the quiz's number.
export function askForQuiz(onGiven) {
  const file = element("input", { type: "file", accept: ".toml,.txt", onchange: () => (link.value = "") });
  const link = element("textarea", { rows: 2, maxLength: 80_000, oninput: () => (file.value = "") });
  const maker = element("a", { href: "../make-quiz/", target: "_blank" }, "Make a quiz");
  const parts = [
    element("p", {}, maker, " gives you a file and a link. For a quiz with questions of your own, choose its answer key."),
    element("label", {}, "The quiz’s file, or its answer key", file),
    element("label", {}, "Or its link", link),
  ];
  dialog("Give a quiz", parts, "Add", async () => {
    const [chosen] = file.files;
    if (!chosen && !link.value.trim()) throw new Error("Choose a file, or paste a link.");
    if (chosen?.size > MAX_BYTES) throw new Error(`${chosen.name} is too large to be a quiz.`);
    const fields = chosen ? { name: chosen.name.slice(-200), content: await base64Of(chosen) } : { link: link.value };
    const { number, is_new } = await ask("give_quiz", fields);
    notify(is_new ? "Added. Students will see it when you open it." : "The class has this quiz. It is now marked by this key.");
    onGiven(number);
  });
}

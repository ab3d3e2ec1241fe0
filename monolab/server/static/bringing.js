// Work that a student did outside the class comes in only by their own choice.
//
// Chosen as they first join, all of it comes, for they keep its ID. Later it must take their new one.

Object.assign(WORDS, {
  bring: "Bring your earlier work?",
  bringLead: "This work was done in this browser, outside the class. Bring it only if it is yours. Your teacher will see it.",
  bringIt: "This is mine",
  leaveIt: "Bring nothing",
  fromBefore: "Bring work from before I joined",
  brought: "That work is now part of yours.",
  broughtSome: "The course's lessons, games and notebooks are now part of your work. Quizzes, homework and your teacher's own lessons stay where they were, so hand them in from there.",
  fileFromOutside: "{file} is the work of {name}, from outside this class. Add it only if it is yours. Your teacher will see it.",
});

const wordsOf = (name) => name.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
const isAlike = (one, other) => wordsOf(one).some((word) => wordsOf(other).includes(word));
const workOutside = () => students().filter(({ student }) => entriesOf(student).some(({ assignment }) => assignment !== PROFILE));

function offerToBring(candidates, onChosen, onNone) {
  const offer = ({ student, name, title, time }) => {
    const words = element("span", {}, element("b", {}, name), element("small", {}, lastWorked(title, time)));
    return row(words, button(say("bringIt"), () => onChosen(student)));
  };
  const list = element("div", { className: "ml-who-earlier" }, ...candidates.map(offer));
  present(say("bring"), line(say("bringLead")), list, row(button(say("leaveIt"), onNone, "ml-who-main")));
}

// A long number may be a quiz's or a homework's, which would be marked wrongly under another ID.
function bring(entries, areStored) {
  const work = entries.filter((entry) => entry.assignment !== PROFILE && entry.writer !== "teacher");
  const free = work.filter(({ assignment }) => !/^\d{3,}$/.test(assignment));
  addEntries(free.map((entry) => ({ ...entry, student: working() })), areStored ? free : []);
  const isAll = free.length === work.length;
  showMyWork(line(say(isAll ? "brought" : "broughtSome"), isAll ? "ml-who-news" : "ml-who-alert"));
}

const bringLater = (student) => bring(entriesOf(student), true);

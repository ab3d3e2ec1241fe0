// What waits for the teacher: whose some work is, and files that were not read. And the class lists.

const giftOf = ({ works }, student) => ({ pieces: works.flatMap(({ pieces }) => pieces), student });

function doubtCard(app, doubt, people) {
  const { name, reason, suggestions, works } = doubt;
  const give = (...gifts) => app.act({ do: "give", gifts });
  const suggest = ({ key, label, isJoin }) => press(suggestions.length > 1 ? "" : ".main", isJoin ? `Join, as ${label}` : `It is ${label}`, () => give(giftOf(doubt, key)));
  const apart = press("", works.length > 1 ? "Keep them apart" : "On no list", () => give(giftOf(doubt, "")));
  const line = ({ pieces, row, titles, places }) =>
    make(
      ".row",
      press(".link", clipped(titles, 3), () => app.go({ page: "student", student: row, number: pieces[0][1] })),
      make("span.small.clip", { title: places.join("\n") }, clipped(places, 2)),
      personPicker("Give it to…", people, (student) => give({ pieces, student })),
    );
  return make(".card", { role: "group", ariaLabel: name }, make(".row", make("b", name), make("span.small.grow", reason), suggestions.map(suggest), apart), works.map(line));
}

function checkScreen(app, { doubts, people, problems, leftOut }) {
  const likely = doubts.filter(({ isLikely }) => isLikely);
  const gifts = likely.map((doubt) => giftOf(doubt, doubt.suggestions[0].key));
  const all = likely.length > 1 && press(".main", `Confirm these ${likely.length}`, () => app.act({ do: "give", gifts }));
  const dismiss = press("", "Dismiss", () => app.act({ do: "dismiss", problems: problems.map(({ key }) => key) }));
  const section = (title, button, parts) => parts.length > 0 && [make(".row.title", make("h3", title), button), parts];
  const cards = (some) => some.map((doubt) => doubtCard(app, doubt, people));
  const parts = [
    section("One student fits each of these", all, cards(likely)),
    section("Whose work is this?", null, cards(doubts.filter(({ isLikely }) => !isLikely))),
    section("Not marked", null, leftOut.map((text) => make("p", text))),
    section("Not read", dismiss, problems.map(({ text }) => make("p", text))),
  ].filter(Boolean);
  return make(".scroll.tall.cards", parts.length ? parts : make("p", "There is nothing to check."));
}

function listsScreen(app, { lists }) {
  const card = ({ key, name, account, rows, isRemovable }) => {
    const heads = ["Name", "ID", "Email", "Username", "Class"];
    const used = [...heads.keys()].filter((place) => rows.some((row) => row[place]));
    const line = (tag, cells) => make("tr", used.map((place) => make(tag, cells[place])));
    const change = isRemovable && press("", "Read it another way", () => app.readAgain(key));
    const remove = isRemovable && press("", "Remove", () => app.act({ do: "unlist", key }), { ariaLabel: `Remove ${name}` });
    const table = make(".scroll", make("table.plain", make("thead", line("th", heads)), make("tbody", rows.map((row) => line("td", row)))));
    return make(".card", make(".row", make("h3.grow", name), change, remove), make("p", account), table);
  };
  const add = make("p.row", press(".main", "Add a class list", app.choose.lists), make("span.small", "Add one for each class. A newer export of a class takes the older one's place."));
  return make(".scroll.tall.cards", add, lists.map(card));
}

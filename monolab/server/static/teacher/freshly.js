// Keeps a view up to date without flooding the server.

import { notify } from "./shell.js";

// Gives a function to call at each change. `fetch` runs at once, and then at most once in `gap` ms.
// `draw` gets only answers that differ from the last, and none to a question that is out of date.
export function freshly(fetch, draw, gap = 400) {
  let [isBusy, isStale, round, shown] = [false, false, 0, null];
  let wake = () => {};

  async function run() {
    for (isBusy = true; isStale; ) {
      const asked = round;
      isStale = false;
      try {
        const data = await fetch();
        const text = JSON.stringify(data);
        if (asked === round && data !== undefined && text !== shown) ((shown = text), draw(data));
      } catch (error) {
        if (asked === round && !["offline", "unknown"].includes(error.kind)) notify(error.message, true);
      }
      if (asked === round) await new Promise((resolve) => setTimeout((wake = resolve), gap));
    }
    isBusy = false;
  }

  // With `isAnother`, the teacher has asked for something else.
  return (isAnother = false) => {
    if (isAnother) ((round += 1), (shown = null), wake());
    isStale = true;
    if (!isBusy) run();
  };
}

// Which tab this is, and which others are live.
//
// A tab keeps its id in sessionStorage, which survives a reload but is copied to a duplicate. So
// a live tab also claims its id, and a tab that finds its id claimed takes another.

const TAB = "monolab-tab";
const CLAIM = "monolab-live:";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// The browser releases a lock however the tab ends.
const locks = {
  claim: (id) =>
    new Promise((resolve, reject) => {
      const hold = (lock) => {
        resolve(Boolean(lock));
        return lock && new Promise(() => {});
      };
      navigator.locks.request(CLAIM + id, { ifAvailable: true }, hold).catch(reject);
    }),
  async live() {
    const names = (await navigator.locks.query()).held.map((lock) => lock.name);
    return names.filter((name) => name.startsWith(CLAIM)).map((name) => name.slice(CLAIM.length));
  },
};

// Plain http has no locks. A hidden tab's timers may run only once a minute.
const heartbeats = {
  async claim(id) {
    if ((await this.live()).includes(id)) return false;
    const beat = () => attempt(() => localStorage.setItem(CLAIM + id, Date.now()));
    beat();
    setInterval(beat, 5000);
    addEventListener("pagehide", () => attempt(() => localStorage.removeItem(CLAIM + id)));
    return true;
  },
  async live() {
    return attempt(() => Object.entries(localStorage), [])
      .filter(([key, time]) => key.startsWith(CLAIM) && Date.now() - time < 90000)
      .map(([key]) => key.slice(CLAIM.length));
  },
};

async function claimTab(claims) {
  let id = attempt(() => sessionStorage.getItem(TAB));
  while (!id || !(await claims.claim(id))) {
    const bytes = crypto.getRandomValues(new Uint8Array(8));
    id = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }
  attempt(() => sessionStorage.setItem(TAB, id));
  const others = async () => (await claims.live()).filter((other) => other !== id).sort();
  return { id, others };
}

// Every panel on the page runs its own copy of this module, and they share one claim.
function thisTab() {
  window.monolabTab ??= claimTab(locks).catch(() => claimTab(heartbeats));
  return window.monolabTab;
}

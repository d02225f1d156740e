// The address of the page. Safari throws after 100 writes in 10 s, so beyond most of those they are put off.

const WINDOW_MS = 10_000;
const WRITES_AT_ONCE = 60;
const PUT_OFF_MS = 400;

/** @type {number[]} */
let writeTimes = [];
/** @type {{hash: string, remember: boolean} | undefined} */
let unwritten;

export const currentHash = () => unwritten?.hash ?? location.hash;

/** @type {(hash: string, remember: boolean) => void} With `remember`, Back returns to the one that is left. */
export function setHash(hash, remember) {
  const isPutOff = Boolean(unwritten);
  unwritten = { hash, remember: unwritten?.remember || (remember && hash !== currentHash()) };
  writeTimes = writeTimes.filter((time) => performance.now() - time < WINDOW_MS);
  if (writeTimes.length < WRITES_AT_ONCE) writeHash();
  else if (!isPutOff) setTimeout(writeHash, PUT_OFF_MS);
}

function writeHash() {
  if (!unwritten) return;
  history[unwritten.remember ? "pushState" : "replaceState"](null, "", unwritten.hash);
  writeTimes.push(performance.now());
  unwritten = undefined;
}

/** @param {() => void} draw It is called after Back, Forward or a link. */
export const onNavigation = (draw) =>
  addEventListener("popstate", () => {
    unwritten = undefined;
    draw();
  });

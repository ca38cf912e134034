// Whoever has to wait is told what for.

import { byId, fill, last } from "../../components/dom.js";

/** Milliseconds of a wait that need no words. */
const BRIEF = 700;
const slow = new Set();

function tell() {
  const latest = last([...slow]);
  fill(byId("waiting"), latest && `${latest.doing}…`);
}

/** The same promise, with a note at the foot of the screen if it is slow. With null, the caller shows its own. */
export function announced(promise, doing = "Waiting for the server") {
  if (doing === null) return promise;
  const wait = { doing };
  const timer = setTimeout(() => {
    slow.add(wait);
    tell();
  }, BRIEF);
  return promise.finally(() => {
    clearTimeout(timer);
    slow.delete(wait);
    tell();
  });
}

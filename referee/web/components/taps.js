// The guard against double taps. A tap often puts the next question under the finger, and a second must not answer it.
//
// After a tap on a control, an unseen shield lies over that spot for a moment. Taps elsewhere go through at once, and
// so does the keyboard. A page calls `guardTaps` once, and no form needs a guard of its own.

import { element } from "./dom.js";

/** Milliseconds within which a second tap is not meant. Phones allow about 300, but a child is slower. */
const DOUBLE_TAP = 500;
/** Pixels by which a second tap may miss the first. */
const WANDER = 28;
const CONTROLS = "button, a, summary, .switch, input[type=checkbox], input[type=radio], .backdrop";

function shield({ left, top, right, bottom }, milliseconds) {
  const style = { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` };
  const keepFocus = (event) => event.preventDefault();
  const node = element("div", { class: "tap-shield", style, onmousedown: keepFocus });
  document.body.append(node);
  setTimeout(() => node.remove(), milliseconds);
}

function shieldTheSpot({ target, detail, clientX, clientY }) {
  const control = target.closest(CONTROLS);
  const byKeyboard = detail === 0;
  if (!control || byKeyboard) return;
  const box = control.getBoundingClientRect();
  const spot = {
    left: Math.min(box.left, clientX - WANDER),
    top: Math.min(box.top, clientY - WANDER),
    right: Math.max(box.right, clientX + WANDER),
    bottom: Math.max(box.bottom, clientY + WANDER),
  };
  shield(spot, DOUBLE_TAP);
}

export function guardTaps() {
  document.addEventListener("click", shieldTheSpot, { capture: true });
  // The first tap may have been on the page that led here.
  const left = DOUBLE_TAP - performance.now();
  if (left > 0) shield({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }, left);
}

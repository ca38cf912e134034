// A sheet slides up over the page, which takes no tap or key until it is closed. Safari 15 has no <dialog>.

import { button, element } from "./dom.js";

/**
 * Returns `close`, and a promise that it is `closed`. Escape, a tap beside it and the browser's Back close it too: it
 * has an entry of its own in the history. So wait for `closed` before going elsewhere. A `full` one fills the screen.
 */
export function openSheet(label, content, { full = false } = {}) {
  const opener = document.activeElement;
  const behind = [...document.querySelectorAll("body > :is(main, header, .overlay):not([aria-hidden])")];
  const dialog = { role: "dialog", "aria-modal": "true", "aria-label": label, tabindex: -1 };
  const sheet = element("section", { class: full ? "sheet full" : "sheet", ...dialog }, content);
  const overlay = element("div", { class: "overlay" }, element("div", { class: "backdrop", onclick: close }), sheet);
  const listening = new AbortController();
  const { signal } = listening;
  const entry = `${performance.now()} ${label}`;
  let closing = false;

  const isOnTop = () => !overlay.hasAttribute("aria-hidden");

  function close() {
    if (!closing) history.back();
    closing = true;
    return closed;
  }

  const closed = new Promise((resolve) => {
    const takeAway = () => {
      if (history.state?.sheets?.includes(entry)) return;
      closing = true;
      listening.abort();
      overlay.remove();
      for (const node of behind) node.removeAttribute("aria-hidden");
      opener?.focus({ preventScroll: true });
      resolve();
    };
    addEventListener("popstate", takeAway, { signal });
  });

  const keepFocus = ({ target }) => isOnTop() && !sheet.contains(target) && sheet.focus();
  document.addEventListener("focusin", keepFocus, { signal });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && isOnTop() && close(), { signal });
  history.pushState({ sheets: [...(history.state?.sheets ?? []), entry] }, "");
  for (const node of behind) node.setAttribute("aria-hidden", "true");
  document.body.append(overlay);
  sheet.focus();
  return { close, closed };
}

/** Ask in a sheet, and resolve to whether the answer was `yes`. Both answers are labels that say what will happen. */
export async function confirmed(question, content, { yes, no = "Not now" }) {
  let agreed = false;
  const answer = (label, value) => {
    const onclick = () => {
      agreed = value;
      sheet.close();
    };
    return button(label, onclick, { class: value && "primary" });
  };
  const answers = element("div", { class: "taps" }, answer(no, false), answer(yes, true));
  const sheet = openSheet(question, [element("h2", {}, question), content, answers]);
  await sheet.closed;
  return agreed;
}

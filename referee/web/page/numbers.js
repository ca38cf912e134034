// The page speaks plainly, and keeps its figures one tap away. Once the reader asks for them, they stay out.

import { element } from "../components/dom.js";

let isWanted = false;

function ontoggle({ target }) {
  if (target.open === isWanted) return;
  isWanted = target.open;
  for (const fold of document.querySelectorAll("details.numbers")) fold.open = isWanted;
}

/** A fold with this content. It is false if there is none. */
export function numbers(content, label = "The numbers") {
  const isEmpty = !content.flat(Infinity).some(Boolean);
  const attributes = { class: "numbers", open: isWanted && "", ontoggle };
  return !isEmpty && element("details", attributes, element("summary", {}, label), content);
}

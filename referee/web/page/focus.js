// Moving the keyboard's focus, while the page stays where it is.

/** Safari on a phone ignores `preventScroll` before 15.5, so the page is also put back. */
export function focusInPlace(node) {
  const top = scrollY;
  node?.focus({ preventScroll: true });
  scrollTo(0, top);
}

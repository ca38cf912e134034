// What a browser remembers for the pages: in this "tab" until it is closed, or on this "device" for good.
//
// A browser that is told to keep no data throws at the mere mention of its storage. Then nothing is remembered.

const store = (where) => (where === "tab" ? sessionStorage : localStorage);

/** Null if nothing is kept under that name. */
export function recalled(where, name) {
  try {
    return JSON.parse(store(where).getItem(name));
  } catch {
    return null;
  }
}

export function remember(where, name, value) {
  try {
    store(where).setItem(name, JSON.stringify(value));
  } catch {
    // See above.
  }
}

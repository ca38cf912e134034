// Texts that outlast a reload. They go in `localStorage`; where that is barred or full, in the tab's `window.name`,
// which every browser keeps through a reload, and none after the tab is closed.

const PREFIX = "referee-course:";

function inTheTab() {
  try {
    return new Map(JSON.parse(window.name.slice(PREFIX.length)));
  } catch {
    return new Map();
  }
}

function onTheDevice() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
  } catch {
    return [];
  }
}

/** Every text, by its key. It is read afresh each time, as another tab may have written. */
export const stored = () => new Map([...onTheDevice(), ...inTheTab()]);

export function store(key, text) {
  const spare = inTheTab();
  try {
    localStorage.setItem(PREFIX + key, text);
    spare.delete(key);
  } catch {
    spare.set(key, text);
  }
  window.name = spare.size > 0 ? PREFIX + JSON.stringify([...spare]) : "";
}

/** Whether something would be lost with the tab. */
export const isFleeting = () => inTheTab().size > 0;

// Talking to the server. The key stays in the page's address, so a reload or a bookmark keeps the seat.

import { announced } from "./waiting.js";

export const KEY = new URLSearchParams(location.search).get("key") ?? "";
const headers = { Authorization: `Bearer ${KEY}` };
const SILENCE = 25000;
const PATIENCE = 60000;

/** A refusal, in the server's words. Its `status` is 0 if no reply came. */
export class Refusal extends Error {
  constructor(status, { error, line, others = [], header }) {
    super(error[0].toUpperCase() + error.slice(1));
    Object.assign(this, { status, header, faults: [{ error, line }, ...others] });
  }
}

async function reply(path, options) {
  const response = await fetch(`/api${path}`, { headers, ...options }).catch(() => {
    throw new Refusal(0, { error: "the server did not answer." });
  });
  if (response.ok) return response;
  const unexplained = { error: "the server cannot be reached." };
  throw new Refusal(response.status, await response.json().catch(() => unexplained));
}

async function content(path, options) {
  const response = await reply(path, options);
  return response.headers.get("Content-Type").includes("json") ? response.json() : response.text();
}

// Each request may say what it is `doing`, as in "Saving the move". That is shown if the reply is slow to come.

export const get = (path, doing) => announced(content(path), doing);

export function post(path, body, doing) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  const coming = content(path, { method: "POST", body: JSON.stringify(body), signal: patience.signal });
  return announced(coming, doing).finally(() => clearTimeout(timer));
}

/** Send a log as it is: text, or a file. */
export const upload = (path, log, doing) => announced(content(path, { method: "POST", body: log }), doing);

/** The data of each server-sent event. `heard` is called at any sign of life. */
async function* events(response, heard) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    heard();
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) if (block.startsWith("data: ")) yield JSON.parse(block.slice(6));
  }
}

/**
 * Follow a stream until `signal` ends that, connecting again whenever it breaks or falls silent. A hidden page lets
 * go of it, as a browser has only six connections to a server. `show(data, first)` gets each event, and `trouble`
 * the reason for being out of touch.
 */
export async function follow(path, { show, trouble, signal }) {
  let line;
  let wake;
  const restart = () => {
    line?.abort();
    wake?.();
  };
  document.addEventListener("visibilitychange", restart, { signal });
  for (const change of ["online", "offline"]) addEventListener(change, restart, { signal });
  signal.addEventListener("abort", restart);
  for (let failures = 0; !signal.aborted; failures++) {
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => line.abort(), SILENCE);
    };
    let problem;
    line = new AbortController();
    try {
      heard();
      let first = true;
      const response = !document.hidden && (await reply(path, { signal: line.signal }));
      for await (const data of response ? events(response, heard) : []) {
        show(data, first);
        [first, failures] = [false, 0];
      }
    } catch (error) {
      problem = error;
    }
    clearTimeout(watchdog);
    trouble(problem?.status ? problem.message : "");
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, Math.min(250 * 2 ** failures, 4000));
    });
  }
}

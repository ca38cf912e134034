// The page around this one, where a served table shows the review in a frame. They speak by messages.
//
// To the host:    {review: "leave"}                   the reader wants to go back
//                 {review: "rest"}                    this page is an outline, and the reader needs the rest
// From the host:  {review: "whole", page: "<html>"}   the whole page, whose data this one takes over
//                 {review: "failed", text: "Why."}    the whole page could not be made

import { byId, fill } from "../components/dom.js";
import { data, takeOver } from "./game.js";
import { go, state } from "./state.js";

export const isFramed = parent !== window;

// The frame has no origin, and these messages hold nothing of the game.
const tell = (review) => parent.postMessage({ review }, "*");

let hasAsked = false;
let failure = null;

export function leave() {
  if (isFramed && data.way_back) tell("leave");
}

function hear({ source, data: message }) {
  if (source !== parent || !data.outline) return;
  if (message.review === "whole") {
    const whole = new DOMParser().parseFromString(message.page, "text/html");
    takeOver(JSON.parse(whole.getElementById("data").textContent));
  } else if (message.review === "failed") {
    failure = message.text;
  }
  go({});
}

export function buildHost() {
  fill(byId("way-back"), data.way_back).hidden = !(isFramed && data.way_back);
  byId("way-back").addEventListener("click", leave);
  byId("ask-again").addEventListener("click", () => {
    hasAsked = false;
    failure = null;
    go({});
  });
  if (isFramed) addEventListener("message", hear);
}

/** An outline has one seat's summary, and the verdict. Anything else waits for the rest, which is then asked for. */
export function drawWaiting() {
  const isWaiting = data.outline && !state.retry && (state.tab === "game" || state.view.seat !== data.only);
  byId("waiting").hidden = !isWaiting;
  byId("ask-again").hidden = !failure;
  fill(byId("waiting-note"), isWaiting && (failure ?? "Working out the rest of the review…"));
  if (isWaiting && !hasAsked) {
    hasAsked = true;
    tell("rest");
  }
}

// Picks the screen. A guest's key leads to one table, and the host's anywhere.

import { byId, element, fill } from "../../components/dom.js";
import { guardTaps } from "../../components/taps.js";
import { get } from "./api.js";
import { checkScreen } from "./check.js";
import { homeScreen } from "./home.js";
import { titled } from "./parts.js";
import { setupScreen } from "./setup.js";
import { tableScreen } from "./table.js";
import { guestsHome, rememberHost } from "./way_home.js";

let leaving;

async function screenFor(signal) {
  const me = await get("/me");
  const [place, detail, game] = location.hash.slice(1).split("/");
  if (me.role === "host") rememberHost();
  if (me.table && place === "home") return guestsHome(await get(`/tables/${me.table}`));
  if (me.table || place === "table") return tableScreen(me.table ?? detail, me.role, { signal, game });
  if (place === "new") return setupScreen(detail === "dealt", signal);
  return place === "check" ? checkScreen(signal) : homeScreen(signal);
}

function failure(error, signal) {
  const passing = error.status === 0 || error.status >= 500;
  if (passing) setTimeout(() => signal.aborted || open(), 2000);
  const advice = error.status === 401 ? "Open the whole link that the server printed, or that the host gave you." : "";
  const text = passing ? `${error.message} Trying again…` : advice || error.message;
  return [
    titled("referee", { home: error.status === 404 && "#" }),
    element("p", { class: "panel", role: "alert" }, text),
  ];
}

async function open() {
  leaving?.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const screen = await screenFor(signal).catch((error) => failure(error, signal));
  if (signal.aborted) return;
  fill(byId("screen"), screen);
  scrollTo(0, 0);
}

guardTaps();
addEventListener("hashchange", open);
open();

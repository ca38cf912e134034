// The review page: draws each part when the reader's place changes.

import { byId, element, fill } from "../components/dom.js";
import { verdictPanels } from "../components/verdict.js";
import { buildBits, drawBits } from "./bits.js";
import { buildControls, drawControls } from "./controls.js";
import { focusInPlace } from "./focus.js";
import { data, verdictOf } from "./game.js";
import { buildGrid, drawGrid } from "./grid.js";
import { drawHands } from "./hands.js";
import { buildHost, drawWaiting } from "./host.js";
import { drawMove } from "./move.js";
import { buildMoves, drawMoves } from "./moves.js";
import { turnToRetry } from "./retry.js";
import { followAddress, onChange, state } from "./state.js";
import { buildSummary } from "./summary.js";
import { drawProof, evidenceLink } from "./why.js";

function buildVerdict() {
  const verdict = verdictOf(state.view);
  const isPublic = data.only !== null || state.view.verdict > 0;
  const rest = data.only === null ? " The one seen by Everyone also uses the hands that the log records." : "";
  fill(
    byId("verdict"),
    isPublic && element("p", { class: "panel" }, `This verdict uses only what the whole table saw.${rest}`),
    verdictPanels(verdict, { link: evidenceLink }),
  );
}

let built = {};

onChange((before) => {
  const afterwards = turnToRetry(before);
  const focused = document.activeElement;
  const shown = state.retry ? "retry" : state.tab;
  for (const part of document.querySelector("main").children) part.hidden = part.id !== shown;
  byId("choices").hidden = Boolean(state.retry);
  if (built.view !== state.view || built.outline !== data.outline) {
    for (const build of [buildSummary, buildVerdict, buildMoves]) build();
    built = { view: state.view, outline: data.outline };
  }
  drawWaiting();
  for (const draw of [drawControls, drawProof, drawMove, drawHands, drawGrid, drawBits, drawMoves]) draw(before);
  const lost = focused !== document.body && !focused.offsetParent && !document.activeElement.offsetParent;
  if (lost && shown === "game") focusInPlace(byId("told"));
  afterwards?.();
});

buildControls();
buildGrid();
buildBits();
buildHost();
addEventListener("popstate", followAddress);
followAddress();

"use strict";

// Everything from the log is put on the page as text nodes, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const { players, people, steps, views, report } = data;
const HINDSIGHT = views.length - 1;
const byId = (id) => document.getElementById(id);

// `trying` is the step of a mistake that is being tried again; `answered` are those whose answer is on show.
const state = { step: 0, view: 0, trying: null, choice: null, cell: null, answered: new Set() };

function element(tag, attributes = {}, ...children) {
  const drawing = ["line", "polyline", "text"].includes(tag);
  const node = drawing ? document.createElementNS(byId("chart").namespaceURI, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const paragraphs = (lines = []) => lines.map((line) => element("p", {}, line));
const argument = (reasons) => paragraphs(reasons.map(linked));
const signed = (chips) => (chips > 0 ? `+${chips}` : `${chips}`.replace("-", "−"));
const isProof = (code) => code === 0 || code === data.certain;

function percent(code) {
  if (isProof(code)) return code ? "100" : "0";
  return { 1: "<1", [data.certain - 1]: ">99" }[code] ?? `${code - 1}`;
}

function figures(columns, rows) {
  const head = element("tr", {}, columns.map((name) => element("th", { scope: "col" }, name)));
  const body = rows.map(([name, ...values]) =>
    element("tr", {}, element("th", { scope: "row" }, name), values.map((value) => element("td", {}, value))));
  return element("table", { class: "figures" }, element("thead", {}, head), element("tbody", {}, body));
}

// Moves and links

const stepOfLine = (line) => Math.max(0, steps.findLastIndex((step) => step.line <= line));
const infractionSteps = [
  ...report.infractions.map((found) => found.line),
  ...report.disputes.map((dispute) => dispute.proven_at),
  ...report.doubts.map((found) => found.line),
  ...(report.conflict ? [report.impossible_at] : []),
].map(stepOfLine).sort((a, b) => a - b);
const mistakeSteps = steps.flatMap((step, number) => (step.mistakes ? [number] : []));

function addressOf(step) {
  const view = state.view === HINDSIGHT ? "hindsight" : state.view;
  return view ? `#move=${step}&view=${view}` : `#move=${step}`;
}

function linkTo(step, ...label) {
  const onclick = (event) => {
    event.preventDefault();
    go(step);
    if (!event.currentTarget.closest("#moves")) byId("move").scrollIntoView({ block: "nearest" });
  };
  return element("a", { href: `#move=${step}`, onclick }, label);
}

/** A reason, with the line that it opens with made a link. */
function linked({ text, line }) {
  const label = `Line ${line}`;
  return line ? [linkTo(stepOfLine(line), label), text.slice(label.length)] : text;
}

const lineLinks = (lines) => lines.map((line, i) => [i ? ", " : "", linkTo(stepOfLine(line), `${line}`)]);
const seesCardsOf = (step) => state.view === HINDSIGHT || (views[state.view].seat ?? -1) === step.seat;
const told = (step) => (step.secret && seesCardsOf(step) ? step.secret : step.text);

function go(step, view = state.view) {
  Object.assign(state, { step: Math.min(Math.max(step, 0), steps.length - 1), view, trying: null, choice: null, cell: null });
  history.replaceState(null, "", addressOf(state.step));
  render();
}

function jump(targets) {
  if (targets.length) go(targets.find((step) => step > state.step) ?? targets[0]);
}

function followAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  const step = query.has("line") ? stepOfLine(+query.get("line")) : Math.trunc(+query.get("move")) || 0;
  const view = query.get("view") === "hindsight" ? HINDSIGHT : +query.get("view");
  go(step, views[view] ? view : 0);
}

// The move and its lesson

function renderMove() {
  const step = steps[state.step];
  if (state.trying !== null) return fill(byId("move"), retry(steps[state.trying]));
  const folded = (title, lines, open) => element("details", { open }, element("summary", {}, title), paragraphs(lines));
  const here = (found) => found.line === step.line;
  fill(byId("move"),
    element("p", { class: "faint" },
      state.step ? `Move ${state.step} of ${steps.length - 1}, line ${step.line}. ` : "Before the first move. ",
      element("a", { href: addressOf(state.step), id: "link" }, "Link to this move")),
    element("h2", { id: "told" }, told(step)),
    !state.step && element("p", {}, "Step with the buttons, the slider, or the ← and → keys."),
    report.infractions.filter(here).map(infraction),
    report.disputes.filter((found) => found.proven_at === step.line).map(dispute),
    report.doubts.filter(here).map(doubt),
    report.impossible_at === step.line && conflict(),
    step.mistakes && mistake(step),
    paragraphs(step.public),
    paragraphs(report.deals.filter(here).map((deal) => deal.explanation)),
    step.own && folded(`Was it a good ask? (uses ${people[step.seat].whose} hand)`, step.own, seesCardsOf(step)),
    step.others && folded("What the others learned (uses their hands)", step.others, state.view === HINDSIGHT));
}

function mistake(step) {
  const number = state.step;
  const again = () => {
    state.answered.delete(number);
    go(number - 1, step.seat + 1);
    state.trying = number;
    render();
  };
  const reveal = () => {
    state.answered.add(number);
    render();
  };
  const answered = state.answered.has(number);
  return element("div", { class: "callout", id: "mistake" },
    answered ? paragraphs(step.mistakes) : element("p", {}, `${people[step.seat].opening} could have known better here.`),
    element("div", { class: "actions" },
      element("button", { class: "primary", id: "try-again", onclick: again }, "Try again"),
      !answered && element("button", { id: "show-answer", onclick: reveal }, "Show the answer")));
}

function retry(step) {
  const number = state.trying;
  const back = element("button", { id: "back", onclick: () => go(number) }, "Back to the game");
  const title = element("h2", {}, `You have ${people[step.seat].whose} cards. What do you ask?`);
  if (state.choice) {
    const [target, wanted, code] = state.choice;
    const best = code === Math.max(...step.options.map((option) => option[2]));
    const verdict = `${players[target]} for ${wanted} has a chance of ${percent(code)}%. `;
    return [title,
      element("p", { id: "outcome" }, verdict, element("b", {}, best ? "No ask is better." : "There is a better one.")),
      element("div", { class: "callout" }, element("p", {}, `In the game: ${step.text}`), paragraphs(step.mistakes)),
      element("div", { class: "actions" }, back)];
  }
  const menu = (id, label, values, name) => element("select", { id, "aria-label": label },
    [...new Set(values)].map((value) => element("option", { value }, name(value))));
  const whom = menu("whom", "Whom to ask", step.options.map((option) => option[0]), (seat) => players[seat]);
  const what = menu("what", "What to ask for", step.options.map((option) => option[1]), (wanted) => wanted);
  const choose = () => {
    state.choice = step.options.find(([target, wanted]) => target === +whom.value && wanted === what.value);
    state.answered.add(number);
    render();
  };
  return [title,
    element("p", {}, "Your hand is in the grid, and the moves so far are in the list. The odds are hidden until you choose."),
    element("div", { class: "actions" }, whom, what, element("button", { class: "primary", id: "choose", onclick: choose }, "Ask")),
    element("div", { class: "actions" }, back)];
}

// Rulings and chips

function finding(heading, reasons, evidence, closing) {
  return element("div", { class: "callout infraction" },
    element("p", {}, element("b", {}, heading)), reasons,
    element("p", { class: "faint" }, `Evidence: line${evidence.length > 1 ? "s" : ""} `, lineLinks(evidence), ". ", closing));
}

function infraction(found) {
  const heading = linked({ text: `Line ${found.line}: ${found.accusation}`, line: found.line });
  return finding(heading, argument(found.reasons), found.evidence, `Proven at line ${found.proven_at}. ${found.consequence}`);
}

function dispute(found) {
  const reasons = [paragraphs(found.accusations.map((deed) => `- ${deed}`)), argument(found.reasons)];
  return finding("At least one of these happened, though the log does not show which:", reasons, found.evidence, found.decided ? "A ruling has decided it." : "");
}

function doubt(found) {
  const heading = linked({ text: `Line ${found.line}: ${found.accusation}`, line: found.line });
  return element("div", { class: "callout doubt" },
    element("p", {}, element("b", {}, heading)), paragraphs([...found.unless.map((mend) => mend.text), found.to_settle]),
    element("p", { class: "faint" }, "This is a doubt, and is not charged."));
}

function conflict() {
  const { headline, reasons, suggestions, lines } = report.conflict;
  return finding(headline, [argument(reasons), paragraphs(suggestions.map((mend) => mend.text))], lines, "Nobody is charged, and no chips move.");
}

function renderVerdict() {
  const play = data.summaries.map((row) =>
    [row.player, row.moves, row.hits, row.bits_given_away.toFixed(1), row.judged ? row.mistakes.length : "?"]);
  fill(byId("verdict"),
    element("h2", {}, `Verdict: ${data.summary}`),
    report.infractions.map(infraction), report.disputes.map(dispute), report.doubts.map(doubt), report.conflict && conflict(),
    argument(data.rulings),
    element("p", {}, data.ending),
    report.notes.map((note) => element("p", { class: "faint" }, note)),
    play.length > 0 && figures(["", "Asks", "Hits", "Bits given away", "Mistakes"], play));
}

function renderChips() {
  const line = steps[state.step].line;
  const paid = report.payments.filter((payment) => payment.line <= line);
  const net = (player) => paid.reduce((sum, p) => sum + p.chips * ((p.to === player) - (p.from === player)), 0);
  const lost = (player) => report.deals.filter((deal) => deal.line <= line && deal.losers.includes(player)).reduce((sum, deal) => sum + deal.lives, 0);
  const books = (seat) => steps.slice(0, state.step + 1).filter((step) => step.scorer === seat).length;
  const [tally, count] = report.lost ? ["Lost", (seat) => lost(players[seat])] : [data.summaries.length > 0 && "Books", books];
  const rows = players.map((player, seat) => [player, ...(tally ? [count(seat)] : []), signed(net(player)), signed(report.chips[player])]);
  fill(byId("chips"), element("h2", {}, "Chips"), figures(["", ...(tally ? [tally] : []), "So far", "At the end"], rows));
}

// The grid

/** Frames hold only what changed, so a position is all the frames up to it laid over each other. */
function position(step) {
  const frames = views[state.view].frames.slice(0, step + 1);
  const last = frames[step] ?? { missing: -1 };
  const blocks = Object.assign({}, ...frames.map((frame) => frame.blocks));
  const codes = data.blocks.flatMap((_, number) => (blocks[number]?.match(/../g) ?? []).map((hex) => parseInt(hex, 16)));
  return { ...last, codes, why: Object.assign({}, ...frames.map((frame) => frame.why)) };
}

function renderGrid() {
  const view = views[state.view];
  const now = position(state.step);
  const before = state.step ? position(state.step - 1).codes : now.codes;
  const hidden = state.trying !== null && !state.choice;
  const title = state.view === HINDSIGHT ? "Where the cards were, with hindsight" : `What ${state.view ? people[view.seat].subject : "everyone"} can know`;
  fill(byId("grid-title"), title, now.error && element("span", { class: "faint" }, ` sampled, ±${(100 * now.error).toFixed(1)}%`));
  byId("legend").hidden = hidden || "missing" in now;
  byId("why").hidden = true;
  if ("missing" in now) {
    return fill(byId("grid"), element("p", {}, data.reasons[now.missing]?.text ?? "No deal fits the log from here on, so there are no odds."));
  }
  let next = 0;
  const gone = [];
  const tables = data.blocks.map((block) => {
    const rows = block.rows.map((row) => ({ ...row, cells: players.map(() => next++) }));
    const shown = (cell, seat) => now.codes[cell] && (!hidden || seat === view.seat);
    if (block.title && !rows.some((row) => row.cells.some((cell, seat) => shown(cell, seat) || (!hidden && before[cell])))) {
      gone.push(block.title);
      return null;
    }
    const head = element("tr", {}, element("th"), players.map((player) => element("th", { scope: "col", title: player }, player)));
    return element("table", { "aria-label": block.title || "Ranks" }, element("thead", {}, head), element("tbody", {}, rows.map((row) =>
      element("tr", {},
        element("th", { scope: "row", class: /[♥♦]$/.test(row.label) && "red" }, row.label),
        row.cells.map((cell, seat) => element("td", {},
          hidden && seat !== view.seat ? element("span", { class: "cell no" }, "?") : gridCell(cell, seat, row, now, before)))))));
  });
  fill(byId("grid"), tables, !hidden && gone.length > 0 && element("p", { class: "faint" }, `In nobody's hand: ${gone.join(", ")}.`));
}

function gridCell(cell, seat, row, now, before) {
  const code = now.codes[cell];
  if (!isProof(code)) {
    const label = `${percent(code)}% that ${people[seat].has} ${row.one}`;
    return element("span", { class: "cell chance", style: `--chance: ${(code - 1) / 100}`, title: label }, percent(code));
  }
  const claim = `${people[seat][code ? "has" : "lacks"]} ${row.one}`;
  const choose = (chosen) => () => {
    state.cell = chosen;
    renderGrid();
    document.querySelector(`[data-cell="${cell}"]`).focus({ preventScroll: true });
  };
  if (state.cell === cell) {
    fill(byId("why"),
      element("button", { "aria-label": "Close", onclick: choose(null) }, "✕"),
      element("h2", {}, `Why ${claim}`), argument(now.why[cell].map((number) => data.reasons[number]))).hidden = false;
  }
  return element("button", {
    class: `cell ${code ? "yes" : "no"}${before[cell] === code ? "" : " changed"}`,
    "data-cell": cell,
    "aria-label": `Proven: ${claim}`,
    "aria-pressed": `${state.cell === cell}`,
    onclick: choose(state.cell === cell ? null : cell),
  }, code ? "✓" : "–");
}

// The chart

const CHART = { left: 26, right: 354, top: 8, bottom: 100 };
const chartX = (step) => CHART.left + ((CHART.right - CHART.left) * step) / Math.max(steps.length - 1, 1);

function renderChart() {
  const frames = views[state.view].frames;
  const counted = frames.some((frame) => "bits" in frame);
  let total = 0;
  const values = counted ? frames.map((frame) => frame.bits) : steps.map((step) => (total += step.bits ?? 0));
  const most = Math.ceil(values.reduce((high, bits) => Math.max(high, bits ?? 0), 1) / 10) * 10;
  const y = (bits) => CHART.bottom - ((CHART.bottom - CHART.top) * bits) / most;
  const label = (x, top, anchor, text, kind = "label") => element("text", { x, y: top, "text-anchor": anchor, class: kind }, text);
  const now = values[state.step];
  fill(byId("chart-title"), counted ? "Bits still hidden" : "Bits given away so far", now !== undefined && `: ${now.toFixed(1)}`);
  fill(byId("chart"),
    [0, most / 2, most].map((bits) => [
      element("line", { class: "axis", x1: CHART.left, x2: CHART.right, y1: y(bits), y2: y(bits) }),
      label(CHART.left - 4, y(bits) + 3, "end", bits)]),
    element("polyline", { class: "curve", points: values.flatMap((bits, step) => (bits === undefined ? [] : `${chartX(step)},${y(bits)}`)).join(" ") }),
    element("line", { class: "cursor", x1: chartX(state.step), x2: chartX(state.step), y1: CHART.top, y2: CHART.bottom }),
    mistakeSteps.map((step) => label(chartX(step), 112, "middle", "▲", "mistake-mark")),
    infractionSteps.map((step) => label(chartX(step), 124, "middle", "✕", "infraction-mark")));
}

// The list of moves, and the controls

function renderMoves() {
  const list = byId("moves");
  const shown = state.trying === null ? steps : steps.slice(0, state.trying);
  fill(list, shown.slice(1).map((step, i) => {
    const link = linkTo(i + 1, element("span", {}, step.line), element("span", {}, told(step),
      step.mistakes && element("b", { class: "mistake-mark", title: "Mistake" }, " ▲"),
      infractionSteps.includes(i + 1) && element("b", { class: "infraction-mark", title: "Infraction" }, " ✕")));
    link.setAttribute("aria-current", i + 1 === state.step);
    return element("li", {}, link);
  }));
  list.scrollTop = (list.children[state.step - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

function render() {
  byId("slider").value = state.step;
  byId("view").value = state.view;
  byId("first").disabled = byId("previous").disabled = state.step === 0;
  byId("last").disabled = byId("next").disabled = state.step === steps.length - 1;
  renderMove();
  renderGrid();
  renderChart();
  renderChips();
  renderMoves();
}

function start() {
  const actions = {
    first: () => go(0),
    previous: () => go(state.step - 1),
    next: () => go(state.step + 1),
    last: () => go(steps.length - 1),
    "next-mistake": () => jump(mistakeSteps),
    "next-infraction": () => jump(infractionSteps),
  };
  const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", m: "next-mistake", i: "next-infraction" };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("next-mistake").disabled = !mistakeSteps.length;
  byId("next-infraction").disabled = !infractionSteps.length;
  document.addEventListener("keydown", (event) => {
    const action = actions[keys[event.key] ?? keys[event.key.toLowerCase()]];
    if (event.key === "Escape") byId("why").querySelector("button")?.click();
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("#move select")) return;
    event.preventDefault();
    action();
  });
  byId("slider").addEventListener("input", (event) => go(+event.target.value));
  byId("view").addEventListener("change", (event) => go(state.step, +event.target.value));
  fill(byId("view"), views.map((view, value) =>
    element("option", { value }, view.label, view.frames.every((frame) => "missing" in frame) && " (hand not known)")));
  byId("chart").addEventListener("click", (event) => {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("chart").getScreenCTM().inverse());
    go(Math.round(((x - CHART.left) / (CHART.right - CHART.left)) * (steps.length - 1)));
  });
  byId("status").addEventListener("click", (event) => {
    event.preventDefault();
    byId("verdict").scrollIntoView();
  });
  const longest = Math.max(...data.blocks.flatMap((block) => block.rows.map((row) => row.label.length)));
  const label = Math.min(0.7 + 0.45 * longest, 8);
  byId("grid").style.setProperty("--label", `${label}rem`);
  byId("grid").style.setProperty("--block", data.blocks.length > 1 ? `${label + 2 * players.length}rem` : "100%");
  window.addEventListener("hashchange", followAddress);
  renderVerdict();
  followAddress();
}

start();

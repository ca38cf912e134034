// A small line chart of one value over the steps of a game.

import { element } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [28, 392, 10, 108];

/**
 * `values` has one for each step, or undefined. `marks` has `{kind, sign}` for some steps, `ends` names the first and
 * the last, and `cursor` is the one in hand. `onpick(step)` is told of a click.
 */
export function chart(label, values, { ends, marks = [], cursor, onpick } = {}) {
  const last = Math.max(values.length - 1, 1);
  const highest = Math.max(1, ...values.filter(Boolean));
  const unit = highest > 10 ? 10 : 2;
  const most = Math.ceil(highest / unit) * unit;
  const x = (step) => LEFT + ((RIGHT - LEFT) * step) / last;
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * value) / most;
  const text = (across, down, anchor, content, kind) =>
    element("text", { x: across, y: down, "text-anchor": anchor, class: kind }, content);
  const points = values.flatMap((value, step) => (value === undefined ? [] : `${x(step)},${y(value)}`));
  const onclick = ({ clientX, clientY, currentTarget }) => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    onpick(Math.round(((point.x - LEFT) / (RIGHT - LEFT)) * last));
  };
  return element(
    "svg",
    { class: "chart", viewBox: "0 0 400 140", role: "img", "aria-label": label, onclick: onpick && onclick },
    [0, most / 2, most].map((value) => [
      element("line", { class: "axis", x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
      text(LEFT - 5, y(value) + 4, "end", `${value}`),
    ]),
    element("polyline", { points: points.join(" ") }),
    cursor !== undefined && element("line", { class: "cursor", x1: x(cursor), x2: x(cursor), y1: TOP, y2: BOTTOM }),
    marks.map((mark, step) => mark && text(x(step), BOTTOM + 13, "middle", mark.sign, `sign ${mark.kind}`)),
    ends && [text(LEFT, 136, "start", ends[0]), text(RIGHT, 136, "end", ends[1])],
  );
}

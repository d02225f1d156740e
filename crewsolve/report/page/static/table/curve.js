// The chance to win, choice by choice, as the players saw it.
/** @import {Point} from "./types.js" */
import { percent } from "./cards.js";
import { h } from "./dom.js";

/**
 * @param {Point[]} points
 * @param {number | null} step Null while another line is shown.
 * @param {(step: number) => void} goTo
 */
export function curveView(points, step, goTo) {
  /** @param {number} index */
  const x = (index) => (100 * index) / Math.max(points.length - 1, 1);
  /** @param {{chance: number}} point */
  const y = ({ chance }) => 100 * (1 - chance);
  const path = points.map((point, index) => `${index ? "L" : "M"}${x(index)} ${y(point)}`).join("");
  const current = step === null ? -1 : points.findLastIndex((point) => point.step <= step);
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const index = Math.round(((event.clientX - box.left) / box.width) * (points.length - 1));
    goTo(points[Math.max(0, Math.min(index, points.length - 1))].step);
  };
  const costly = points.map(
    (point, index) =>
      point.missed !== null &&
      h("button.costly", {
        style: `left: ${x(index)}%; top: ${y(point)}%`,
        "aria-label": point.words,
        title: point.words,
        onclick: () => goTo(point.step),
      }),
  );
  const drops = points.map(
    ({ missed, chance }, index) =>
      missed !== null && `M${x(index)} ${y({ chance: missed })}V${y({ chance })}`,
  );
  const ends = `from ${percent(points[0].chance)} to ${percent(points[points.length - 1].chance)}`;
  return h(
    "figure.curve",
    {},
    h("figcaption", {}, h("b", {}, current >= 0 && percent(points[current].chance)), "a bot's chance to win"),
    h(
      "div.plot",
      {},
      h(
        "svg",
        {
          viewBox: "0 0 100 100",
          preserveAspectRatio: "none",
          role: "img",
          "aria-label": `The chance goes ${ends}`,
          onclick,
        },
        h("path.area", { d: `${path}V100H0z` }),
        h("line.half", { x1: 0, x2: 100, y1: 50, y2: 50 }),
        h("path.line", { d: path }),
        current >= 0 && h("line.now", { x1: x(current), x2: x(current), y1: 0, y2: 100 }),
        h("path.drop", { d: drops.filter(Boolean).join("") }),
      ),
      costly,
    ),
  );
}

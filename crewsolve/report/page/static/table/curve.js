// The chance to win, choice by choice, as the players saw it.
/** @import {Point} from "./types.js" */
import { percent } from "./cards.js";
import { h, icon } from "./dom.js";

/**
 * @param {Point[]} points
 * @param {number | null} mistake The step of the losing card.
 * @param {number | null} step Null while another line is shown.
 * @param {(step: number) => void} goTo
 */
export function curveView(points, mistake, step, goTo) {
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
  const losing = points.findLastIndex((point) => point.step === mistake && point.trick > 0);
  const spots = points.map((point, index) => {
    const words = [index === losing && "The losing card.", point.words].filter(Boolean).join(" ");
    const props = { style: `left: ${x(index)}%; top: ${y(point)}%`, "aria-label": words, title: words };
    return (
      words &&
      h(
        "button.costly",
        { ...props, onclick: () => goTo(point.step) },
        index === losing && h("i.mark.doomed", {}, icon("cross")),
      )
    );
  });
  const hasLongDraft = points.filter(({ trick }) => !trick).length > points.length / 5;
  const stages = points.map(
    ({ trick }, index) =>
      trick !== points[index - 1]?.trick &&
      index < points.length - 1 &&
      h(
        "span.stage",
        { style: `left: ${x(Math.max(index - 0.5, 0))}%`, "aria-hidden": true },
        trick || (hasLongDraft && "draft"),
      ),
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
      stages,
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
      spots,
    ),
  );
}

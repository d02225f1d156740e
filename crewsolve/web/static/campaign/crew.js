// The players: what each has brought to the crew, and what each could learn.
/** @import {Lesson, Log} from "../payloads.js" */
import { link } from "../address.js";
import { h, icon } from "../table/dom.js";
import { prose } from "../table/prose.js";

/** @param {Log} log */
export const crewView = ({ players, totals }) =>
  (players.length > 0 || totals.length > 1) &&
  h(
    "section.panel.players",
    {},
    h("h2", {}, "The crew"),
    totals.length > 1 && h("p", {}, totals.slice(1).join(" ")),
    players.map((words) => h("p.soft", {}, words)),
  );

/** @param {Lesson} lesson */
const lessonView = ({ title, advice, times, examples }) =>
  h(
    "details.lesson",
    {},
    h("summary", {}, title, h("span.soft", {}, ` · ${times} times`), h("span.tip", {}, advice)),
    h(
      "ul.list",
      {},
      examples.map(({ name, title, step, words }) =>
        h(
          "li",
          {},
          h(
            "a",
            { href: link("board", name, { line: 0, step }) },
            h("span.words", {}, h("span", {}, prose(words)), h("span.soft", {}, title)),
            icon("forward"),
          ),
        ),
      ),
    ),
  );

/** @param {Log} log */
export const lessonsView = ({ learning }) =>
  learning &&
  h(
    "section.panel.learning",
    {},
    h("h2", {}, learning.heading),
    learning.players.map(({ name, lessons }) =>
      h(
        "div",
        { role: "group", "aria-label": name },
        h("h3", {}, h("bdi", {}, name)),
        lessons.map(lessonView),
      ),
    ),
    h("p.soft", {}, learning.basis),
  );

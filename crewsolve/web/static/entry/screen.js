// Entering an attempt: its parts, and the keypad under them.
/** @import {Entry} from "../payloads.js" */
/** @import {Context, Screen} from "../types.js" */
/** @import {Editor, Part, Where} from "./types.js" */
/** @import {View} from "../table/dom.js" */
import { changeQuery, here, link, visit } from "../address.js";
import { adviceLine, adviceView } from "../choices.js";
import { guarded, showDialog } from "../overlays.js";
import { Awaited, faultView, latest, waiting } from "../server.js";
import { showGame } from "../table/cards.js";
import { isShortcut } from "../table/controls.js";
import { classes, h, icon } from "../table/dom.js";
import { inWords } from "../table/prose.js";
import { foreseen, withoutStale } from "./consequences.js";
import { goalsPart } from "./goals.js";
import { handsPart } from "./hands.js";
import { invite } from "./invite.js";
import { keypadView, onKeypadKey } from "./keypad.js";
import { morePart } from "./more.js";
import { outbox } from "./outbox.js";
import { setupPart } from "./setup.js";
import { SharedForm } from "./shared-form.js";
import { tasksPart } from "./tasks.js";
import { tricksPart } from "./tricks.js";

const TITLES = new Map([
  ["setup", "Setup"],
  ["hands", "Hands"],
  ["tasks", "Tasks"],
  ["tricks", "Tricks"],
  ["more", "More"],
]);

/** @type {(context: Context) => Screen} */
export function entryScreen(context) {
  const known = new Awaited(context, "missions");
  const shared = new SharedForm(context, returnTo);
  /** @type {Record<string, (editor: Editor) => Part>} */
  const parts = {
    setup: (editor) => setupPart(editor, known.value ?? [], context.name),
    hands: handsPart,
    tasks: (editor) => {
      const { game, mission, hands } = editor.form;
      const hasGoals = game === "deep-sea" || editor.entry.mission.own.length > 0;
      const deck = taskCardsFor(hasGoals ? { game, mission, seats: hands.length } : null);
      if (deck && !deck.value) return { content: deck.standIn() };
      return (game === "deep-sea" ? goalsPart : tasksPart)(editor, deck?.value ?? []);
    },
    tricks: tricksPart,
    more: morePart,
  };
  const taskCardsFor = latest(context, "tasks");
  const adviceOn = latest(context, "advice");
  let wantsReview = false;
  let inTheWay = ""; // Of the review that was asked for.
  let scrolledFor = "";

  /** @param {Where} where */
  function returnTo(where) {
    shared.remember({ where });
    changeQuery({ part: where.part });
  }

  /** @param {string} part */
  const open = (part) => changeQuery({ part }, true);
  const undo = () => shared.undo();

  function current() {
    const { form, entry: saved } = shared;
    if (!saved || !form) return undefined;
    showGame(form.game);
    const entry = shared.unsent.length ? foreseen(saved, form, known.value ?? []) : saved;
    const asked = here().query.get("part") ?? "";
    const name = TITLES.has(asked) ? asked : entry.resultAlone ? "more" : "hands";
    if (name !== shared.memory.where.part) shared.remember({ where: { part: name, aim: {} } });
    const { where } = shared.memory;
    /** @type {Editor} */
    const editor = {
      entry,
      form,
      aim: where.aim,
      open,
      setAim: (aim) => {
        shared.remember({ where: { part: name, aim } });
        context.redraw();
      },
      change: (changes, aim = where.aim) => {
        inTheWay = "";
        shared.remember({ where: { part: name, aim } });
        shared.change(withoutStale(form, changes), where);
      },
    };
    return { entry, form, name, part: parts[name](editor) };
  }

  /**
   * Go on to the review once every tap is saved, or else to what is in its way.
   * @param {Entry} entry
   */
  function review({ needs: [need], resultAlone }) {
    wantsReview = false;
    if (shared.refusal) return;
    if (!need) return visit(resultAlone ? link("") : link("board", context.name));
    inTheWay = need.words;
    open(need.part);
  }

  /** @type {(name: string, part: Part, entry: Entry) => View} */
  function nextButton(name, part, entry) {
    const following = { setup: "hands", hands: "tasks", tasks: "tricks" }[name];
    const finish = () => {
      [wantsReview, shared.refusal] = [true, undefined];
      context.redraw();
    };
    const { label, go } =
      part.next ??
      (following
        ? { label: TITLES.get(following), go: () => open(following) }
        : { label: entry.resultAlone ? "Done" : "Review", go: finish });
    return h("button.wide.next", { onclick: go, "aria-label": `Next: ${label}` }, label, icon("forward"));
  }

  /**
   * With one hand, the advice follows every tap.
   * @param {Entry} entry
   */
  function adviceButton({ needs, version, names }) {
    const missing = needs[0] && inWords(needs[0].words, names);
    const advice = adviceOn(missing || shared.unsent.length ? null : { name: context.name, version });
    const found = advice?.value;
    return h(
      "button.button.advice-line",
      { "aria-live": "polite", onclick: () => found && showDialog("Advice", adviceView(found)) },
      found ? adviceLine(found) : (missing ?? (advice?.error || "Thinking…")),
      Boolean(found?.parts.length) && h("span.soft", {}, "Why?"),
    );
  }

  function view() {
    const now = current();
    if (!now) {
      const asText = h("a.button", { href: link("text", context.name) }, "Edit as text");
      return h("div.stack.narrow", {}, shared.error ? [faultView(shared.error), asText] : waiting("Loading"));
    }
    const { entry, form, name, part } = now;
    if (wantsReview && !shared.unsent.length) queueMicrotask(() => wantsReview && review(entry));
    const prompt = (part.keys ?? part.pad)?.prompt;
    const position = `${name} ${prompt}`;
    if (position !== scrolledFor)
      queueMicrotask(() =>
        (document.querySelector(".prediction.aimed") ?? document.querySelector(".aimed"))?.scrollIntoView({
          block: "nearest",
        }),
      );
    scrolledFor = position;
    const tabs = [...TITLES].map(([each, title]) => {
      const lacking = entry.needs.some((need) => need.part === each);
      return h(
        "button",
        { "aria-pressed": each === name, class: classes({ lacking }), onclick: () => open(each) },
        title,
        lacking && h("span.unseen-text", {}, ", not complete"),
      );
    });
    const undoButton = h(
      "button.wide",
      { "aria-disabled": !shared.memory.done.length, "data-repeats": true, onclick: undo },
      icon("undo"),
      "Undo",
    );
    const trouble = shared.refusal?.words || outbox.waitingWords() || shared.error || inTheWay;
    return h(
      "div.entry",
      { "data-saved": String(!shared.unsent.length) },
      h(
        "header.split",
        {},
        h(
          "h1",
          {},
          form.game === "deep-sea" && h("span.game", {}, "Deep Sea: "),
          form.mission ? entry.mission.title : "Just tasks",
        ),
        form.seat === null &&
          h("button.link", { onclick: guarded(() => invite(context.name)) }, "Invite phones"),
      ),
      h("div.tabs", { role: "group", "aria-label": "Parts of the attempt" }, tabs),
      h("div.panel.stack.part", { "data-part": name }, part.content),
      h(
        "div.dock",
        {},
        h(
          "div.trouble",
          { role: "alert" },
          trouble && h("p", {}, inWords(trouble, entry.names)),
          shared.refusal?.isSlip && h("button.button", { onclick: () => shared.insist() }, "It did happen"),
        ),
        form.seat !== null && adviceButton(entry),
        h("p.prompt", { role: "status" }, prompt),
        part.pad?.view,
        part.keys
          ? keypadView(form, part.keys, undoButton, nextButton(name, part, entry))
          : h("div.keypad.bare", {}, undoButton, nextButton(name, part, entry)),
        h("p.soft.typing", {}, "Or type: p269 is three pink cards. Backspace undoes."),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const now = current();
    if (event.key === "Backspace" && isShortcut(event)) undo();
    else if (now?.part.keys) onKeypadKey(event, now.form, now.part.keys);
    else now?.part.pad?.onKey(event);
  }
  return { view, onKey };
}

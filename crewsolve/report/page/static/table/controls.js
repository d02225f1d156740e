// Stepping through a line, by button and by key.
/** @import {Line} from "./types.js" */
/** @import {View} from "./dom.js" */
import { h, icon } from "./dom.js";

/** @type {(line: Line, step: number, goTo: (step: number) => void) => View} */
export function controlsView(line, step, goTo) {
  const end = line.plays.length;
  const now = line.steps[step];
  /** @type {(name: "first" | "back" | "forward" | "last", label: string, key: string, to: number) => View} */
  const button = (name, label, key, to) =>
    h(
      `button.${name}`,
      // Not `disabled`, which would take the focus from whoever steps by keyboard.
      {
        "aria-label": label,
        title: `${label} (${key})`,
        "aria-disabled": to === step,
        "data-repeats": true,
        onclick: () => goTo(to),
      },
      icon(name),
    );
  return h(
    "nav.controls",
    { "aria-label": "Steps" },
    button("first", "Start", "Home", line.first),
    button("back", "Previous card", "←", Math.max(step - 1, line.first)),
    h(
      "span.counter",
      { "data-step": step },
      h("b", {}, `${now.winner === null ? "Trick" : "After trick"} ${now.trick}`),
      h("span", {}, end > line.first && `${step - line.first} of ${end - line.first} played`),
    ),
    button("forward", "Next card", "→", Math.min(step + 1, end)),
    button("last", "End", "End", end),
  );
}

/** @param {KeyboardEvent} event */
export const isShortcut = (event) =>
  !(event.altKey || event.ctrlKey || event.metaKey) &&
  !(event.target instanceof Element && event.target.closest("input, select, textarea"));

/**
 * The step that a key leads to, if any. With Shift the arrows go a trick at a time.
 * @type {(event: KeyboardEvent, line: Line, step: number) => number | undefined}
 */
export function stepForKey(event, line, step) {
  const stride = event.shiftKey ? line.seats.length : 1;
  const wanted = {
    ArrowLeft: (Math.ceil(step / stride) - 1) * stride,
    ArrowRight: (Math.floor(step / stride) + 1) * stride,
    Home: 0,
    End: line.plays.length,
    m: line.mistake ?? undefined,
  }[event.key];
  return wanted === undefined ? undefined : Math.max(line.first, Math.min(wanted, line.plays.length));
}

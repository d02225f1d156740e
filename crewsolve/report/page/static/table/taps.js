// A tap often puts something else under the finger, which the second half of a double tap would then hit.

const DOUBLE_TAP_MS = 350;

/** What is meant to be tapped again and again, such as an arrow, has `data-repeats`. */
export function ignoreDoubleTaps() {
  /** @type {{box: DOMRect, time: number} | undefined} */
  let last;
  /** @param {MouseEvent} event */
  function onClick(event) {
    const { clientX: x, clientY: y, timeStamp: time, target } = event;
    if (!event.detail || !(target instanceof Element)) return; // A key has pressed the button.
    if (last && time - last.time < DOUBLE_TAP_MS) {
      const { left, right, top, bottom } = last.box;
      if (left <= x && x < right && top <= y && y < bottom) {
        event.stopPropagation();
        event.preventDefault();
        return;
      }
    }
    const tapped = target.closest("button, a, .card.legal");
    last =
      tapped && !tapped.matches("[data-repeats]") ? { box: tapped.getBoundingClientRect(), time } : undefined;
  }
  addEventListener("click", onClick, true);
}

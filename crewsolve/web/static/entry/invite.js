// How other phones join in.
import { link } from "../address.js";
import { showDialog } from "../overlays.js";
import { ask } from "../server.js";
import { h } from "../table/dom.js";

const MARGIN = 4;

/** @param {string} name */
export async function invite(name) {
  /** @type {{rows: number[][]}} */
  const { rows } = await ask("invitation", { screen: link("enter", name) });
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  const code = h(
    "svg.code",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code" },
    h("path", { d: squares.join("") }),
  );
  showDialog(
    "Fill it in together",
    rows.length
      ? [code, h("p", {}, "Each player scans this, taps their name, and then their cards.")]
      : h(
          "p",
          {},
          "Start the app with “crewsolve serve --lan”. Each player can then scan a code and tap in their own hand, all at once.",
        ),
  );
}

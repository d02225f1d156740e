// How other phones join in.
import { link } from "../address.js";
import { picker } from "../fields.js";
import { showDialog } from "../overlays.js";
import { ask } from "../server.js";
import { h } from "../table/dom.js";

const MARGIN = 4;
const TITLE = "Fill it in together";

/** @param {number[][]} rows */
function codeView(rows) {
  const side = rows.length + 2 * MARGIN;
  const squares = rows.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")),
  );
  return h(
    "svg.code",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code" },
    h("path", { d: squares.join("") }),
  );
}

/** @param {string} name */
export async function invite(name) {
  const networks = await ask("invitation", { screen: link("enter", name) });
  if (!networks.length) {
    const words =
      "Start the app with “crewsolve serve --lan”. Each player can then scan a code and tap in their own hand, all at once.";
    return showDialog(TITLE, h("p", {}, words));
  }
  /** @param {(typeof networks)[number]} chosen */
  const draw = (chosen) =>
    showDialog(
      TITLE,
      codeView(chosen.rows),
      h("p", {}, "Each player scans this, taps their name, and then their cards."),
      networks.length > 1 &&
        picker(
          "If it does not open, try another network",
          networks.map((each) => [each, each.host]),
          chosen,
          draw,
        ),
    );
  draw(networks.find(({ host }) => host === location.hostname) ?? networks[0]);
}

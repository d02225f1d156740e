// A link to a screen. If that shows a file, the link holds it: #/link/PACKED?to=SCREEN&QUERY.
import { here, link, visit } from "../address.js";
import { tell } from "../overlays.js";
import { messageOf } from "../server.js";
import { askHere } from "./ask.js";
import { HOME } from "./build.js";

const EDITORS = ["enter", "text", "play"]; // Whoever gets the link wants the board, not these.

export const showsFile = () => /\.crew(:\d+)?$/i.test(here().name);

export async function linkToHere() {
  const { screen, name, query } = here();
  const asked = Object.fromEntries(query);
  if (!showsFile()) return HOME.href + link(screen, name, asked);
  const { packed } = await askHere("link/make", { name });
  return HOME.href + link("link", packed, EDITORS.includes(screen) ? {} : { ...asked, to: screen });
}

export async function followLink() {
  const { screen, name: packed, query } = here();
  if (screen !== "link") return;
  const { to = "board", ...asked } = Object.fromEntries(query);
  tell("Opening the link…");
  try {
    const { name } = await askHere("link/open", { packed });
    if (here().name !== packed) return;
    visit(link(to, name, asked), false);
    tell("This came by a link. It does not count in your campaign.");
  } catch (error) {
    visit(link(""), false);
    tell(messageOf(error));
  }
}

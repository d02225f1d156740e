// Keeping the campaign safe: lasting storage, export and import.
import { kept } from "../kept.js";
import { guarded, tell } from "../overlays.js";
import { build, h } from "../table/dom.js";
import { askHere } from "./ask.js";

const MOST_BYTES = 30_000_000;
const REFUSED = "The browser would not promise to keep your attempts. Export them now and then.";

const told = kept(localStorage, "told-of-storage", false);
let hasAsked = false;
let onChange = () => {};

/** @type {(file: Blob) => Promise<string>} */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

export const storage = {
  warning: "",

  /** Once there is something to keep. @param {() => void} redraw */
  async askToLast(redraw) {
    if (hasAsked) return;
    [hasAsked, onChange] = [true, redraw];
    if (!(await navigator.storage?.persist()) && !told.get()) storage.warning = REFUSED;
    redraw();
  },

  dismiss() {
    told.set(true);
    storage.warning = "";
    onChange();
  },

  async words() {
    return (await navigator.storage?.persisted())
      ? "Your attempts are kept on this device alone, until you clear the site's data."
      : "Your attempts are on this device alone, and the browser may clear them. Export them now and then.";
  },

  export: guarded(async () => {
    const { zip } = await askHere("archive/export");
    const bytes = Uint8Array.from(atob(zip), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
    const download = `crewsolve-${new Date().toLocaleDateString("sv")}.zip`; // Sweden writes 2026-12-31.
    /** @type {HTMLElement} */ (build(h("a", { href, download }))).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }),

  /** @param {File} file */
  async import(file) {
    if (file.size > MOST_BYTES)
      throw new Error(`This file is over ${MOST_BYTES / 1e6} MB, and no campaign is.`);
    tell((await askHere("archive/import", { zip: await inBase64(file) })).words);
  },
};

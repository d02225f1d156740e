// Every screen and position has an address: #/SCREEN/NAME?QUERY.
import { currentHash, setHash } from "./table/history.js";

/** @typedef {Record<string, string | number | null | undefined>} Query */

export function here() {
  const [path, query] = currentHash().slice(2).split("?");
  const [screen, name = ""] = path.split("/");
  return {
    screen,
    name: new URLSearchParams(`name=${name}`).get("name") ?? "",
    query: new URLSearchParams(query),
  };
}

/** @type {(screen: string, name?: string | number, query?: Query) => string} */
export function link(screen, name = "", query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  const path = new URLSearchParams({ name: String(name) }).toString().slice("name=".length);
  return `#/${screen}${name && `/${path}`}${search && `?${search}`}`;
}

/**
 * @param {string} address
 * @param {boolean} remember Whether Back returns to the address that is left.
 */
export function visit(address, remember = true) {
  setHash(address, remember);
  dispatchEvent(new Event("visit"));
}

/** @type {(changes: Query, remember?: boolean) => void} */
export function changeQuery(changes, remember = false) {
  const { screen, name, query } = here();
  visit(link(screen, name, { ...Object.fromEntries(query), ...changes }), remember);
}

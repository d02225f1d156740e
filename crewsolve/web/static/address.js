// Every screen and position has an address: #/SCREEN/NAME?QUERY.

/** @typedef {Record<string, string | number | null | undefined>} Query */

export function here() {
  const [path, query] = location.hash.slice(2).split("?");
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
  return `#/${screen}${name && `/${encodeURIComponent(name)}`}${search && `?${search}`}`;
}

/**
 * @param {string} address
 * @param {boolean} remember Whether Back returns to the address that is left.
 */
export function visit(address, remember = true) {
  history[remember && address !== location.hash ? "pushState" : "replaceState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @type {(changes: Query, remember?: boolean) => void} */
export function changeQuery(changes, remember = false) {
  const { screen, name, query } = here();
  visit(link(screen, name, { ...Object.fromEntries(query), ...changes }), remember);
}

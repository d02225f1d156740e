// What the browser keeps. `localStorage` outlasts the tab, and `sessionStorage` only a reload.

/**
 * @template T
 * @param {Storage} storage
 * @param {string} key
 * @param {T} usual What it holds until something is kept.
 */
export const kept = (storage, key, usual) => ({
  /** @returns {T} */
  get: () => JSON.parse(storage.getItem(key) ?? JSON.stringify(usual)),
  /** @param {T} value */
  set: (value) => storage.setItem(key, JSON.stringify(value)),
  forget: () => storage.removeItem(key),
});

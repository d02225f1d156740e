// The folder in IndexedDB, which all tabs and workers share. Users' campaigns are in this format.
// Each save has the next revision, so a reader needs only the records after the last that it has seen.
import { HOME, VERSION } from "./build.js";

/**
 * @typedef {object} Saved
 * @property {string} name A file's. One that starts with a dot is a note, which only its own build can use.
 * @property {Uint8Array<ArrayBuffer>} [data] None if the file is gone.
 * @property {number} revision
 */
/** @typedef {[name: string, data: Uint8Array | undefined][]} Changes */

export const NOTE = `.${VERSION}/`;
/** A note with the answers for the first screens. It is true until the next file is saved. */
export const FIRST_ANSWERS = `.${VERSION}`;

/** @param {string} name */
export const isFile = (name) => !name.startsWith(".");

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

async function connect() {
  const request = indexedDB.open(`crewsolve ${HOME.pathname}`, 1); // One host may serve several copies.
  request.onupgradeneeded = () =>
    request.result.createObjectStore("files", { keyPath: "name" }).createIndex("revision", "revision");
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/** @param {IDBTransactionMode} mode */
async function files(mode) {
  /** @param {IDBDatabase} database */
  const begin = (database) =>
    database.transaction("files", mode, { durability: "strict" }).objectStore("files");
  connection ??= connect();
  return connection.then(begin).catch(() => {
    connection = connect(); // Browsers close it when the storage is cleared, and Safari in the background.
    return connection.then(begin);
  });
}

/** @type {(store: IDBObjectStore, revision: number) => Promise<Saved[]>} */
const after = (store, revision) =>
  result(store.index("revision").getAll(IDBKeyRange.lowerBound(revision, true)));

/** @type {(store: IDBObjectStore, revision: number) => Promise<boolean>} */
const hasFileAfter = async (store, revision) =>
  (await after(store, revision)).some(({ name }) => isFile(name));

/** @param {IDBObjectStore} store */
const last = (store) => result(store.index("revision").openCursor(null, "prev"));

/**
 * The records after a revision. If the storage has been cleared since, `anew` is set and they are all.
 * @param {number} revision
 */
export async function savedAfter(revision) {
  const store = await files("readonly");
  const oldest = await result(store.index("revision").openKeyCursor());
  const anew = revision > 0 && !(oldest && Number(oldest.key) <= revision);
  return { anew, records: await after(store, anew ? 0 : revision) };
}

/**
 * Save all or nothing. False if a file has been saved after the revision on which these changes rest.
 * @param {Changes} changes
 * @param {number} [revision]
 */
export async function save(changes, revision) {
  const store = await files("readwrite");
  if (revision !== undefined && (await hasFileAfter(store, revision))) return false;
  // By the clock too, so that none is used twice even after the storage was cleared.
  const next = Math.max(Date.now(), Number((await last(store))?.key ?? 0) + 1);
  for (const [name, data] of changes) store.put({ name, data, revision: next });
  return new Promise((resolve, reject) => {
    store.transaction.oncomplete = () => resolve(true);
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}

/** Whether a file was saved after the first answers, and their data if there are any. */
export async function savedFirstAnswers() {
  const store = await files("readonly");
  /** @type {Saved | undefined} */
  const note = await result(store.get(FIRST_ANSWERS));
  return { areOutdated: await hasFileAfter(store, note?.revision ?? 0), data: note?.data };
}

export async function dropNotesOfOtherBuilds() {
  const store = await files("readwrite");
  store.delete(IDBKeyRange.bound(".", FIRST_ANSWERS, false, true));
  store.delete(IDBKeyRange.bound(`${NOTE}\uffff`, "/", true, true));
}

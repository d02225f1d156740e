// Where this build lies. All its files are in a folder named by their hash, so two versions never mix.

export const FILES = new URL("../", import.meta.url);
export const HOME = new URL("../", FILES);
export const VERSION = FILES.pathname.slice(HOME.pathname.length, -1);

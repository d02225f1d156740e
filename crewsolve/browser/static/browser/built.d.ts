// The build writes built.js.

/** The routes that may take long. */
export const THINKING: string[];
/** The size of each file that Python needs to start, by its path within the build. */
export const DOWNLOADS: Record<string, number>;

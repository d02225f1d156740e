// The build writes built.js.

/** The routes that may take long. */
export const THINKING: string[];

/** The build writes this module. */
export const BUILD: import("./python.js").Build;

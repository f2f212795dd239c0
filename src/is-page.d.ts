/**
 * Defined only as a page is built. Code under `typeof IS_PAGE === "undefined"` is left out of a page, which has no use
 * for shared worlds, several sessions of one game, tracing, zod's compiler, or checks that its build has made already.
 * Write the test out each time: esbuild drops the code only if it can see the answer there.
 */
declare const IS_PAGE: true | undefined;

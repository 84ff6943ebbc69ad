// Makes require() find the stand-in for Storm's storm.js. Every Node process under a
// component loads this file, so it does nothing until that name is asked for.
"use strict";

/** @type {any} Node 18 has no public hooks for require(). */
const Module = require("node:module");

const STAND_IN = `${__dirname}/index.js`;
const REQUEST = /^(?:[./].*\/|\/)?storm(?:\.js)?$/;
const FILE = /\/storm(?:\/index)?\.js$/;
/** It is in every version of Storm's file, and in no namesake by chance. */
const HALLMARK = "taskIdsCallbacks";

const resolve = Module._resolveFilename;

/** @type {(request: string, parent: unknown, isMain: boolean, ...rest: unknown[]) => string} */
Module._resolveFilename = function (request, parent, isMain, ...rest) {
  try {
    return resolve.call(Module, request, parent, isMain, ...rest);
  } catch (error) {
    const missing = /** @type {NodeJS.ErrnoException} */ (error).code === "MODULE_NOT_FOUND";
    if (missing && !isMain && REQUEST.test(request)) return STAND_IN;
    throw error;
  }
};

// Replacing the file's exports, where resolving elsewhere would do for require(), serves `import` too.
if (process.env.POLYSTORM_ACCELERATE === "1") {
  const compile = Module.prototype._compile;

  /** @type {(this: NodeJS.Module, source: string, file: string, ...rest: unknown[]) => unknown} */
  Module.prototype._compile = function (source, file, ...rest) {
    if (!FILE.test(file) || !source.includes(HALLMARK)) return compile.call(this, source, file, ...rest);
    this.exports = require(STAND_IN);
  };
}

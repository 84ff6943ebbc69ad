// Makes require() find the stand-in for Storm's storm.js. Every Node process under a
// component loads this file, so it does nothing until that name is asked for.
"use strict";

/** @type {any} Node 18 has no public hook for require(). */
const Module = require("node:module");

const STORM = /^(?:[./].*\/|\.\/|\/)?storm(?:\.js)?$/;
const STAND_IN = `${__dirname}/lib/index.js`;

/**
 * Tells Storm's file, of any version, from a namesake.
 * @param {string} file
 */
function isStorms(file) {
  return require("node:fs").readFileSync(file, "utf8").includes("taskIdsCallbacks");
}

const resolve = Module._resolveFilename;

/** @type {(request: string, parent: unknown, isMain: boolean, ...rest: unknown[]) => string} */
Module._resolveFilename = function (request, parent, isMain, ...rest) {
  const findReal = () => resolve.call(Module, request, parent, isMain, ...rest);
  if (isMain || !STORM.test(request)) return findReal();
  try {
    const real = findReal();
    return process.env.POLYSTORM_ACCELERATE === "1" && isStorms(real) ? STAND_IN : real;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "MODULE_NOT_FOUND") return STAND_IN;
    throw error;
  }
};

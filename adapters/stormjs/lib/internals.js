// Finds where a component depends on parts of storm.js that the stand-in lacks.
"use strict";

/** They all handle one message at a time, which batch frames do not have. */
const LACKING = [
  "__emit",
  "handleNewChunk",
  "handleNewCommand",
  "handleNewMessage",
  "handleNewTaskId",
  "initSetupInfo",
  "isFirstMessage",
  "isTaskIds",
  "messagePart",
  "sendMsgToParent",
  "sendPid",
  "startReadingInput",
  "taskIdsCallbacks",
];
const MENTION = new RegExp(`\\.(${LACKING.join("|")})\\b`, "g");

/**
 * Returns why a component cannot run on the stand-in, or nothing if it can.
 * @param {any} component
 * @param {Function} ownSync The stand-in's sync, which may be called but never calls an override.
 */
function objection(component, ownSync) {
  const overridden = LACKING.filter((name) => name in component);
  if (component.sync !== ownSync) overridden.push("sync");
  const used = new Set(Array.from(sourcesOf(component).join("\n").matchAll(MENTION), (found) => found[1]));
  const faults = [
    ...overridden.map((name) => `overrides ${name}`),
    ...[...used].filter((name) => !overridden.includes(name)).map((name) => `uses ${name}`),
  ];
  if (faults.length === 0) return undefined;
  return (
    `${component.constructor.name} ${faults.join(" and ")}, which the stand-in for storm.js lacks; ` +
    "keep to the public methods, or put Storm's storm.js beside the script and run without accelerating it"
  );
}

/**
 * Returns the source of all of an object's methods and constructors, less comment lines.
 * @param {object} object
 */
function sourcesOf(object) {
  const sources = [];
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    for (const { value } of Object.values(Object.getOwnPropertyDescriptors(owner))) {
      if (typeof value === "function") sources.push(String(value).replace(/^\s*(\/\/|\/\*|\*\s).*/gm, ""));
    }
  }
  return sources;
}

module.exports = { objection };

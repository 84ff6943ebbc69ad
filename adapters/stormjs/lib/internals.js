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
/** Any other receiver may be an object that has the name by chance. */
const MENTION = new RegExp(`\\b(?:this|self|super|prototype)\\.(${LACKING.join("|")})\\b`, "g");

/**
 * Gives a prototype accessors that catch the uses which objection cannot see.
 * @param {object} prototype
 * @param {() => boolean} isRunning Until then an override is left for objection to list with the rest.
 * @param {(reason: string) => never} refuse
 */
function guard(prototype, isRunning, refuse) {
  for (const name of LACKING) {
    Object.defineProperty(prototype, name, {
      get() {
        refuse(explain(this, [`uses ${name}`]));
      },
      set(value) {
        if (isRunning()) refuse(explain(this, [`overrides ${name}`]));
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
      configurable: true,
    });
  }
}

/**
 * Returns why a component cannot run on the stand-in, or nothing if it can.
 * @param {any} component
 * @param {Function} ownSync The stand-in's sync, which may be called but never calls an override.
 */
function objection(component, ownSync) {
  const members = membersOf(component);
  const overridden = LACKING.filter((name) => members.some((member) => member.name === name));
  if (component.sync !== ownSync) overridden.push("sync");
  const used = new Set(Array.from(members.map(sourceOf).join("\n").matchAll(MENTION), (found) => found[1]));
  const faults = [
    ...overridden.map((name) => `overrides ${name}`),
    ...[...used].filter((name) => !overridden.includes(name)).map((name) => `uses ${name}`),
  ];
  return faults.length === 0 ? undefined : explain(component, faults);
}

/** @type {(component: object, faults: string[]) => string} */
function explain(component, faults) {
  return (
    `${component.constructor.name} ${faults.join(" and ")}, which the stand-in for storm.js lacks; ` +
    "keep to the public methods, or put Storm's storm.js beside the script and run without accelerating it"
  );
}

/**
 * Returns an object's own and inherited properties, but for accessors.
 * @param {object} object
 */
function membersOf(object) {
  const members = [];
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if ("value" in descriptor) members.push({ name, value: descriptor.value });
    }
  }
  return members;
}

/**
 * Returns the source of a method or constructor, less comment lines.
 * @param {{value: unknown}} member
 */
function sourceOf({ value }) {
  return typeof value === "function" ? String(value).replace(/^\s*(\/\/|\/\*|\*\s).*/gm, "") : "";
}

module.exports = { guard, objection };

// Runs solution.js or solution.ts on each dungeon from standard input. src/check/run/driver.rs has the protocol.
"use strict";

const childProcess = require("node:child_process");
const fs = require("node:fs");
const modules = require("node:module");
const path = require("node:path");
const url = require("node:url");
const util = require("node:util");
const vm = require("node:vm");

/** @typedef {(grid: number[][]) => unknown} Solve */

const [copy, original, methodList, classList] = process.argv.slice(2);
const methods = methodList.split(" ");
const classes = classList.split(" ").filter(Boolean);

/**
 * Node.js makes its pipes non-blocking, so a read or a write can ask to be tried again.
 * @param {() => number} transfer
 */
function retrying(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/**
 * @param {number} stream
 * @param {string} text
 */
function write(stream, text) {
  const bytes = Buffer.from(text);
  for (let sent = 0; sent < bytes.length; ) {
    sent += retrying(() => fs.writeSync(stream, bytes, sent));
  }
}

/** @param {string} text */
function reply(text) {
  write(1, `\n@@dungeon ${text}\n`);
}

/**
 * Ends the run with no verdict.
 * @param {string} cause
 * @returns {never}
 */
function giveUp(cause) {
  reply(`unfit ${cause}`);
  process.exit(0);
}

/**
 * Prints the error with the solution's innermost frames, and none of ours.
 * @param {unknown} error
 */
function explain(error) {
  const lines = String(error instanceof Error ? error.stack : error).split("\n");
  const own = lines.filter((line) => !/^\s+at /.test(line) || line.includes("solution."));
  write(2, own.slice(0, 8).join("\n").replaceAll(`${url.pathToFileURL(process.cwd())}/`, "") + "\n");
}

/** @returns {Generator<string, void>} */
function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  let unfinished = "";
  for (let count; (count = retrying(() => fs.readSync(0, buffer))) > 0; ) {
    const lines = (unfinished + buffer.toString("latin1", 0, count)).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * TypeScript without its types, which are not checked.
 * @param {string} source
 */
function withoutTypes(source) {
  const canStrip = typeof modules.stripTypeScriptTypes === "function";
  if (canStrip) {
    try {
      return modules.stripTypeScriptTypes(source);
    } catch (error) {
      // An enum is more than a type, and needs the compiler.
      const code = /** @type {NodeJS.ErrnoException} */ (error).code;
      if (code !== "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX") throw error;
    }
  }
  const options = "--noCheck --target es2022 --module es2022 --inlineSourceMap".split(" ");
  const shell = process.platform === "win32";
  const compiler = childProcess.spawnSync("tsc", [...options, copy], { encoding: "utf8", shell });
  if (compiler.error || (compiler.status !== 0 && !compiler.stdout)) {
    const needs = canStrip ? "" : "Node.js 22.13 or later, or ";
    giveUp(`is TypeScript that needs ${needs}tsc on the PATH; this is Node.js ${process.version}`);
  }
  if (compiler.status !== 0) throw compiler.stdout;
  return fs.readFileSync("solution.js", "utf8");
}

const requireBeside = modules.createRequire(original);
let isLoaded = false;
let chosenEdit = 0;

/** @param {unknown} error */
const isMissingModule = (error) => /** @type {any} */ (error)?.code === "MODULE_NOT_FOUND";

/**
 * LeetCode has a few packages as globals. They are looked for when they are used.
 * @param {string} name
 * @param {string} from
 * @param {(exports: any) => unknown} pick
 */
function supply(name, from, pick) {
  /** @param {unknown} value */
  const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
  const get = () => {
    try {
      return pick(requireBeside(from));
    } catch {
      giveUp(`uses ${name}, which needs ${from} as on LeetCode. Run \`npm install ${from}\` beside it`);
    }
  };
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}

/**
 * Stands in for a module that is missing. A test below the solution may use it, and the method not.
 * @param {string} name
 */
function requireOrStandIn(name) {
  try {
    return requireBeside(name);
  } catch (error) {
    if (!isMissingModule(error)) throw error;
    reply(`note The module ${name} was not found, so it was passed over.`);
    const refuse = () => giveUp(`needs the module ${name}, which is not installed`);
    /** @returns {any} */
    const use = () => (isLoaded ? refuse() : standIn);
    /** @type {ProxyHandler<Function>} */
    const traps = { apply: use, construct: use, get: (_, key) => (typeof key === "symbol" ? refuse() : use()) };
    const standIn = new Proxy(function () {}, traps);
    return standIn;
  }
}

/**
 * The solution as JavaScript. Until it is there, the time is not the solution's.
 * Later processes find it kept, since loading rewrites the file and tsc is slow.
 */
function readSource() {
  const kept = "source.txt";
  try {
    if (!fs.existsSync(kept)) {
      const text = fs.readFileSync(copy, "utf8");
      fs.writeFileSync(kept, copy.endsWith(".ts") ? withoutTypes(text) : text);
    }
    return fs.readFileSync(kept, "utf8");
  } finally {
    reply("started");
  }
}

/**
 * The copy runs in a folder of its own. This makes each `import` in it name the file or the package
 * that the original would get.
 * @param {string} source
 */
async function withImportsFromBeside(source) {
  // Only an ES module can resolve a name by the rules of `import`.
  const resolver = "data:text/javascript,export const resolve = import.meta.resolve";
  /** @type {{resolve: (name: string, parent: string) => string | Promise<string>}} */
  const { resolve } = await import(resolver);
  const importedName = /(?<=\b(?:from|import)\s*\(?\s*["'])[^"'\n]+(?=["'])/g;
  /** @type {Map<string, string>} */
  const places = new Map();
  for (const name of source.match(importedName) ?? []) {
    try {
      const place = await resolve(name, url.pathToFileURL(original).href);
      places.set(name, place.replaceAll("'", "%27"));
    } catch {
      // The name stays, and if it is really imported, Node.js says that it is missing.
    }
  }
  return source.replace(importedName, (name) => places.get(name) ?? name);
}

/**
 * Runs the file, and gives everything in it that may have the method.
 * @returns {Promise<any[]>}
 */
async function load() {
  const source = readSource();
  const ifDefined = (/** @type {string} */ name) => `typeof ${name} === "function" ? ${name} : null`;
  const functions = methods.map((name) => `${name}: ${ifDefined(name)}`);
  const solutionLast = [...classes].sort((a, b) => Number(a === "Solution") - Number(b === "Solution"));
  const holders = `[{${functions}}, ${solutionLast.reverse().map(ifDefined)}]`;
  const file = path.resolve("solution.js");
  if (/^\s*(import\s[^(]|export\s)/m.test(source)) {
    const moved = await withImportsFromBeside(source);
    fs.writeFileSync("package.json", '{"type": "module"}');
    fs.writeFileSync(file, `${moved}\nexport const dungeonHolders = ${holders};`);
    return (await import(url.pathToFileURL(file).href)).dungeonHolders;
  }
  // Compiling it alone first keeps the lines below out of a syntax error's message.
  vm.compileFunction(source, [], { filename: file });
  globalThis.require = requireBeside;
  fs.writeFileSync("package.json", '{"type": "commonjs"}');
  fs.writeFileSync(
    file,
    `require = globalThis.require; ${source}\n;module.exports = [...${holders}, module.exports];`,
  );
  try {
    return require(file);
  } catch (error) {
    // The first try lets a file deal with a missing module by itself.
    if (!isMissingModule(error)) throw error;
    globalThis.require = Object.assign(requireOrStandIn, requireBeside);
    return require(file);
  }
}

/**
 * GeeksforGeeks also passes the size, before the grid or after it. Only the grid is subscripted.
 * @param {string} code
 */
function takesSizesFirst(code) {
  const [first, , last] = code.match(/\(([^)]*)/)?.[1].split(",").map((it) => it.match(/\w+/)?.[0]) ?? [];
  const isGrid = (/** @type {string | undefined} */ name) =>
    new RegExp(`(?<![\\w.])${name}(\\[|\\??\\.\\w|\\?\\.\\[)|(of |\\.\\.\\.)${name}\\b`).test(code);
  return !isGrid(first) && (isGrid(last) || /^([mnr]|rows?)$/i.test(first ?? ""));
}

/**
 * @param {any[]} holders
 * @returns {Solve}
 */
function find(holders) {
  for (const holder of holders) {
    for (const name of methods) {
      const method = holder?.prototype?.[name] ?? holder?.[name];
      if (typeof method !== "function") continue;
      const owner = () => (holder.prototype?.[name] ? new holder() : holder);
      if (method.length !== 3) return (grid) => owner()[name](grid);
      return takesSizesFirst(String(method))
        ? (grid) => owner()[name](grid.length, grid[0].length, grid)
        : (grid) => owner()[name](grid, grid.length, grid[0].length);
    }
  }
  giveUp(`has no function ${methods[0]}. Give it that name`);
}

/** @param {Solve} solve */
function serve(solve) {
  const lines = requests();
  const numbers = (/** @type {string | void} */ line) => String(line).split(" ").map(Number);
  isLoaded = true;
  reply("ready");
  for (const size of lines) {
    const [rows, second] = numbers(size);
    if (rows === 0) {
      chosenEdit = second;
      continue;
    }
    const grid = Array.from({ length: rows }, () => numbers(lines.next().value));
    try {
      const answer = solve(grid);
      const isNumber = typeof answer === "number" || typeof answer === "bigint";
      reply(`answer ${isNumber ? answer : util.inspect(answer, { breakLength: Infinity })}`);
    } catch (error) {
      if (isMissingModule(error)) giveUp(`needs a module that is not installed: ${String(error).split("\n")[0]}`);
      explain(error);
      reply("raised");
    }
  }
}

// Formatting a whole table for each room would make a right solution look slow.
const printer = (/** @type {number} */ stream) => (/** @type {unknown[]} */ ...values) => {
  if (stream === 2 || process.env.DUNGEON_PRINTS) write(stream, util.format(...values) + "\n");
};
console.log = console.info = console.debug = console.table = printer(1);
console.error = console.warn = printer(2);

Object.assign(globalThis, { dungeon_edit: () => chosenEdit });
supply("_", "lodash", (lodash) => lodash);
supply("Queue", "@datastructures-js/queue", (exports) => exports.Queue);
for (const name of ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"]) {
  supply(name, "@datastructures-js/priority-queue", (exports) => exports[name]);
}

load()
  .then(find)
  .then(serve)
  .then(
    () => process.exit(0),
    (error) => {
      explain(error);
      process.exit(1);
    },
  );

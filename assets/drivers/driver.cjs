// Runs solution.js or solution.ts on each dungeon from standard input. docs/check.md has the protocol.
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
function patiently(transfer) {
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
    sent += patiently(() => fs.writeSync(stream, bytes, sent));
  }
}

/** @param {string} text */
function reply(text) {
  write(1, `\n@@dungeon ${text}\n`);
}

/**
 * Prints the error with the solution's innermost frames, and none of ours.
 * @param {unknown} error
 */
function explain(error) {
  const lines = String(error instanceof Error ? error.stack : error).split("\n");
  const own = lines.filter((line) => !/^\s+at /.test(line) || line.includes("solution."));
  write(2, own.slice(0, 8).join("\n").replaceAll("file://", "") + "\n");
}

/** @returns {Generator<string, void>} */
function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  let unfinished = "";
  for (let count; (count = patiently(() => fs.readSync(0, buffer))) > 0; ) {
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
  if (compiler.error) {
    const needs = canStrip ? "" : "Node.js 22.13 or later, or ";
    reply(`unfit is TypeScript that needs ${needs}tsc on the PATH; this is Node.js ${process.version}`);
    process.exit(0);
  }
  if (compiler.status !== 0) throw compiler.stdout;
  return fs.readFileSync("solution.js", "utf8");
}

/**
 * Runs the file, and gives everything in it that may have the method.
 * @returns {Promise<any[]>}
 */
async function load() {
  const text = fs.readFileSync(copy, "utf8");
  const source = copy.endsWith(".ts") ? withoutTypes(text) : text;
  const found = (/** @type {string} */ name) => `typeof ${name} === "function" ? ${name} : null`;
  const functions = methods.map((name) => `${name}: ${found(name)}`);
  const ownLast = [...classes].sort((a, b) => Number(a === "Solution") - Number(b === "Solution"));
  const holders = `[{${functions}}, ${ownLast.reverse().map(found)}]`;
  const file = path.resolve("solution.js");
  if (/^\s*(import\s[^(]|export\s)/m.test(source)) {
    const beside = (/** @type {string} */ name) => new URL(name, url.pathToFileURL(original));
    const moved = source.replace(/(?<=(?:from|import)\s*["'])\.\.?\/[^"']*/g, (name) =>
      beside(name).href.replaceAll("'", "%27"),
    );
    fs.writeFileSync("package.json", '{"type": "module"}');
    fs.writeFileSync(file, `${moved}\nexport const dungeonHolders = ${holders};`);
    return (await import(url.pathToFileURL(file).href)).dungeonHolders;
  }
  // Compiling it alone first keeps the lines below out of a syntax error's message.
  vm.compileFunction(source, [], { filename: file });
  globalThis.require = modules.createRequire(original);
  fs.writeFileSync("package.json", '{"type": "commonjs"}');
  fs.writeFileSync(
    file,
    `require = globalThis.require; ${source}\n;module.exports = [...${holders}, module.exports];`,
  );
  return require(file);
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
      // GeeksforGeeks also passes the size, before the grid or after it.
      return /^[^(]*\(\s*([mnr]|rows?)\s*[,:]/i.test(String(method))
        ? (grid) => owner()[name](grid.length, grid[0].length, grid)
        : (grid) => owner()[name](grid, grid.length, grid[0].length);
    }
  }
  throw `there is no function ${methods[0]}`;
}

/** @param {Solve} solve */
function serve(solve) {
  const lines = requests();
  const numbers = (/** @type {string | void} */ line) => String(line).split(" ").map(Number);
  reply("ready");
  for (const size of lines) {
    const grid = Array.from({ length: numbers(size)[0] }, () => numbers(lines.next().value));
    try {
      const answer = solve(grid);
      const isNumber = typeof answer === "number" || typeof answer === "bigint";
      reply(`answer ${isNumber ? answer : util.inspect(answer, { breakLength: Infinity })}`);
    } catch (error) {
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

reply("started");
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

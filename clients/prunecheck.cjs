// A client of prunecheck for Node. Copy this file beside your adapter; it needs no package.
// docs/protocol.md describes the requests.
"use strict";

const readline = require("node:readline");
const { inspect, isDeepStrictEqual } = require("node:util");

/**
 * @typedef {object} Game
 * @property {() => any} [start] Makes the first position.
 * @property {any[]} [starts] Several positions to play from, in place of `start`.
 * @property {(position: any) => Iterable<any>} moves None left ends the game.
 * @property {(position: any, move: any) => any} play Gets a copy. Returns the next position, or
 *   nothing if it changed the copy.
 * @property {(position: any) => "max" | "min" | "chance"} turn
 * @property {(position: any, depth: number, root: any) => number} score High for max.
 * @property {(position: any) => unknown} [over]
 * @property {(position: any, move: any) => number} [weight] The odds of a move of chance.
 * @property {(position: any) => string} [show]
 * @property {(position: any) => any} [copy] Needed if a position has private fields.
 */

/**
 * @callback Search It may be async. With no switches, it gets as many arguments as it has
 *   parameters.
 * @param {any} position
 * @param {number} depth
 * @param {number} alpha
 * @param {number} beta
 * @param {Record<string, boolean>} on Whether each of the `switches` is on.
 * @returns {any} `{ value }`, `{ move }` or `{ value, move }`, perhaps with `nodes`.
 */

/** The game is not described rightly. */
class GlueError extends Error {}

/**
 * Answers `prunecheck check` or `prunecheck gains` until it is done.
 * @param {Game} game
 * @param {Search | Record<string, Search>} searches One search, or its variants by their names.
 * @param {{ reset?: () => void, traces?: boolean, switches?: string[] }} [options] `reset` clears
 *   what the search keeps between calls. Set `traces` if the search calls `traced`. `switches`
 *   names the techniques that one search can do without.
 */
async function serve(game, searches, { reset, traces, switches = [] } = {}) {
  const { copy = clone, over = () => false, weight = () => 1, show = describe } = game;
  seedRandom(0);
  const starts = game.starts ?? [game.start()];
  const held = new Map();
  const isNamed = typeof searches !== "function";
  const names = isNamed ? Object.keys(searches) : switches;
  const all = isNamed ? Object.values(searches) : [searches];
  const on = Object.fromEntries(switches.map((name) => [name, true]));
  let search = all.at(-1);

  function keep(handle, position) {
    const moves = over(position) ? [] : [...game.moves(position)];
    const turn = game.turn(position);
    const isTurn = ["max", "min", "chance"].includes(turn);
    if (moves.length && !isTurn) throw new GlueError(`\`turn\` returned ${describe(turn)}`);
    held.set(handle, { position, moves });
    const weigh = (move) => number("weight", weight(position, move));
    const weights = turn === "chance" ? moves.map(weigh) : [];
    return { turn: isTurn ? turn : "-", count: moves.length, weights };
  }

  function play(root, [handle, from, place, left, lessFor]) {
    const { position, moves } = held.get(from);
    const mine = copy(position);
    const next = game.play(mine, moves[place]) ?? mine;
    if (typeof next !== typeof mine) throw new GlueError(`\`play\` returned ${describe(next)}`);
    const { turn, count, weights } = left === "0" ? HORIZON : keep(handle, next);
    const depth = left - (turn !== "-" && lessFor.split(",").includes(turn) ? 1 : 0);
    const isEnd = !depth || !count;
    const score = isEnd || depth < LIMITED ? call(game.score, next, depth, root) : undefined;
    const word = isEnd || typeof score === "number" ? number("score", score) : "-";
    return [turn, count, word, ...weights].join(" ");
  }

  const verbs = {
    hello() {
      const traits = [reset && "fresh", all.some((one) => one.length < 2) && "fixed-depth"];
      traits.push(game.score.length < 2 && "plain-score", traces && "traced");
      traits.push(names.length > 0 && "variants");
      return [1, starts.length, ...traits.filter(Boolean)].join(" ");
    },
    start([handle, place]) {
      keep(handle, copy(starts[place]));
      return "";
    },
    look([handle]) {
      const { turn, count, weights } = keep(handle, held.get(handle).position);
      return [turn, count, "-", ...weights].join(" ");
    },
    play([root, ...words]) {
      const views = [];
      while (words.length) views.push(play(held.get(root).position, words.splice(0, 5)));
      return views.join(" ");
    },
    moves: ([handle]) => held.get(handle).moves.map(describe).map(escaped).join("\t"),
    show: ([handle]) => escaped(show(held.get(handle).position)),
    variants: () => `${isNamed ? "named" : "switches"} ${names.map(escaped).join("\t")}`,
    use([, ...places]) {
      if (isNamed) search = all[places[0]];
      switches.forEach((name, place) => (on[name] = places.includes(String(place))));
      reset?.();
      return "";
    },
    async search([handle, from, depth, alpha, beta, seed, freshness, , most]) {
      const { position, moves } = held.get(from);
      const mine = copy(position);
      held.set(handle, { position: mine, moves: [] });
      if (freshness === "fresh") reset?.();
      seedRandom(Number(seed));
      Object.assign(recording, { nodes: [], level: 0, most: Number(most ?? 0), show });
      const bounds = [alpha, beta].map((word) => Number(word.replace("inf", "Infinity")));
      const given = [mine, Number(depth), ...bounds, on];
      // A parameter with a default is not counted, and the switches must reach it all the same.
      const answer = await (switches.length ? search(...given) : call(search, ...given));
      const has = (key) => typeof answer === "object" && answer !== null && key in answer;
      if (!has("value") && !has("move")) {
        throw new GlueError(`\`search\` returned ${describe(answer)}, not { value } or { move }`);
      }
      const value = has("value") ? number("search", answer.value) : "-";
      return `${value} ${answer.nodes ?? "-"} ${has("move") ? placeOf(answer.move, moves) : "-"}`;
    },
    trace: () => recording.nodes.map((node) => node.join(" ")).join("\t"),
  };

  for await (const request of readline.createInterface({ input: process.stdin })) {
    const [verb, ...words] = request.split(" ");
    let reply;
    try {
      reply = `${verb} ${await verbs[verb](words)}`;
    } catch (error) {
      const isGlue = error instanceof GlueError;
      reply = isGlue ? `error ${escaped(error.message)}` : `raised ${escaped(trace(error))}`;
    }
    process.stdout.write(`@prunecheck ${reply}\n`);
  }
}

const recording = { nodes: [], level: 0, most: 0, show: describe };

/**
 * Wraps the recursive call of a search, so that a finding shows the first node that is wrong.
 * @param {any} position
 * @param {number} depth What is left of it.
 * @param {number} alpha
 * @param {number} beta
 * @param {() => number | { value: number }} search Searches this node. Its result is handed back.
 */
function traced(position, depth, alpha, beta, search) {
  if (recording.nodes.length >= recording.most) return search();
  const node = [recording.level++, depth, alpha, beta, "-", escaped(recording.show(position))];
  recording.nodes.push(node);
  try {
    const result = search();
    node[4] = number("traced", result?.value ?? result);
    return result;
  } finally {
    recording.level--;
  }
}

const HORIZON = { turn: "-", count: "-", weights: [] };
/** A greater depth means that there is no limit, and only finished games are scored. */
const LIMITED = 500;

function call(callback, ...given) {
  return callback(...given.slice(0, Math.max(callback.length, 1)));
}

function number(callback, value) {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  throw new GlueError(`\`${callback}\` gave ${describe(value)}, which is no number`);
}

function placeOf(move, moves) {
  // A key of an object is a string, even where it was a number.
  const place = moves.findIndex((any) => isDeepStrictEqual(any, move) || String(any) === move);
  return place >= 0 ? place : move == null ? "none" : `illegal ${escaped(describe(move))}`;
}

/** Unlike `structuredClone`, this keeps each object's class. */
function clone(thing, seen = new Map()) {
  if (typeof thing !== "object" || thing === null) return thing;
  if (seen.has(thing)) return seen.get(thing);
  if (thing instanceof Map || thing instanceof Set || ArrayBuffer.isView(thing)) {
    return structuredClone(thing);
  }
  const copy = Array.isArray(thing) ? [] : Object.create(Object.getPrototypeOf(thing));
  seen.set(thing, copy);
  for (const key of Object.keys(thing)) copy[key] = clone(thing[key], seen);
  return copy;
}

/** Makes `Math.random` repeat, so that a finding replays. This is Park and Miller's generator. */
function seedRandom(seed) {
  const modulus = 2 ** 31 - 1;
  let state = 1 + (seed % (modulus - 1));
  Math.random = () => (state = (state * 48271) % modulus) / modulus;
}

function trace(error) {
  const lines = String(error?.stack ?? error).split("\n");
  return lines.filter((line) => !line.includes(__filename) && !line.includes("(node:")).join("\n");
}

function describe(thing) {
  return inspect(thing, { depth: 4, breakLength: 100 });
}

function escaped(text) {
  return String(text).replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\t", " ");
}

module.exports = { serve, traced };

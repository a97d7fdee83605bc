// A client of prunecheck for Node. Copy this file beside your adapter; it needs no package.
// docs/node.md is its manual, and docs/protocol.md describes the requests.
"use strict";

const fs = require("node:fs");
const readline = require("node:readline");
const { inspect, types } = require("node:util");
const vm = require("node:vm");

/**
 * @typedef {object} Game
 * @property {() => any} [start] Makes a new first position.
 * @property {any[]} [starts] Several positions, or functions that make them, in place of `start`.
 * @property {(position: any) => Iterable<any>} moves None left ends the game.
 * @property {(position: any, move: any) => any} play Gets a position of its own. It changes that,
 *   or returns the next one.
 * @property {(position: any) => "max" | "min" | "chance"} turn
 * @property {(position: any, depth: number, root: any) => number} [score] High for max. Without
 *   it, the search itself scores the leaves, at depth 0.
 * @property {(position: any) => Iterable<any>} [noisy] The moves that are still tried past the depth.
 * @property {(position: any) => unknown} [forced] Where the score may not be taken in their place.
 * @property {(position: any, move: any) => unknown} [free] Whether a move uses no depth.
 * @property {(position: any) => unknown} [over]
 * @property {(position: any, move: any) => number} [weight] The odds of a move of chance.
 * @property {(position: any) => string} [show]
 * @property {(position: any) => any} [copy] Saves time where ours cannot copy a position.
 */

/**
 * @callback Search It may be async. A parameter with a default keeps it unless the check has
 *   something to say: a narrow window, or a limit for one that is named `depth`.
 * @param {any} position
 * @param {number} depth
 * @param {number} alpha
 * @param {number} beta
 * @param {Record<string, boolean>} on Whether each of the `switches` is on.
 * @returns {any} `{ value }`, `{ move }` or `{ value, move }`, perhaps with `nodes`.
 */

/** The game is not described rightly. */
class GlueError extends Error {}

/** The search returned something that is no answer, although it has given answers before. */
class BadAnswer extends Error {}

const HORIZON = { turn: "-", count: "-", weights: [] };
/** A greater depth means that there is no limit, and only finished games are scored. */
const LIMITED = 500;

/**
 * Answers `prunecheck check` or `prunecheck gains` until it is done.
 * @param {Game} game
 * @param {Search | Record<string, Search>} searches One search, or its variants by their names.
 * @param {{ reset?: () => void, traces?: boolean, switches?: string[] }} [options] `reset` clears
 *   what the search keeps between calls. Set `traces` if the search calls `traced`. `switches`
 *   names the techniques that one search can do without.
 */
async function serve(game, searches, { reset, traces, switches = [], ...unknown } = {}) {
  const held = new Map();
  const isNamed = typeof searches !== "function";
  const names = isNamed ? Object.keys(searches ?? {}) : switches;
  const on = Object.fromEntries(switches.map((name) => [name, true]));
  const isNoisy = game.noisy || game.forced;
  /** Whether a position with no depth left needs nothing but its score. */
  const isPlain = game.score && !isNoisy;
  let all, caller, rules;

  function keep(handle, { position, line }) {
    const { turn, moves } = rules.look(position);
    held.set(handle, { position, line, moves });
    const weigh = (move) => number("weight", game.weight?.(position, move) ?? 1);
    return { turn, count: moves.length, weights: turn === "chance" ? moves.map(weigh) : [] };
  }

  /** A position that was played on is made again when it is needed. */
  function at(handle) {
    const { line, isLent } = held.get(handle);
    if (isLent) held.set(handle, { ...rules.replay(line), line });
    return held.get(handle);
  }

  /** The search's value at depth 0. Where it has no move to play on with, it gets the depth left. */
  async function leafValue(next, left) {
    const depth = left && ![...game.moves(next.position)].length ? left : 0;
    const needs = "the game has no `score`, so the search must give a value at depth 0";
    const { position } = rules.replays ? next : rules.copy(next.position);
    recording.most = 0;
    const answer = await call(position, depth, -Infinity, Infinity).catch((error) => {
      throw new GlueError(`${needs}, but it threw ${trace(error)}`);
    });
    if (isNumber(answer?.value)) return answer.value;
    throw new GlueError(`${needs}, but it returned ${describe(answer)}`);
  }

  async function call(...given) {
    return switches.length ? caller.search(...given, on) : caller.call(...given, on);
  }

  function noise({ position, moves }) {
    if (game.forced?.(position)) return "forced";
    const place = (move) => {
      const found = placeOf(move, moves, moves, () => rules.look(position).moves);
      if (found !== undefined) return found;
      throw new GlueError(`\`noisy\` gave ${nameOf(move)}, which is not among the \`moves\``);
    };
    return [...(game.noisy?.(position) ?? [])].map(place).join(",") || "-";
  }

  function play(root, [handle, from, place, left, lessFor], isAlone) {
    const next = rules.after(at(from), Number(place), isAlone);
    const { turn, count, weights } = left === "0" && isPlain ? HORIZON : keep(handle, next);
    const depth = Math.max(left - (turn !== "-" && lessFor.split(",").includes(turn) ? 1 : 0), 0);
    const isEnd = !depth || !count;
    const view = (word) => [turn, count, word, ...weights].join(" ");
    if (!game.score) return isEnd ? leafValue(next, depth).then(view) : view("-");
    const score = isEnd || depth < LIMITED ? rules.score(next.position, depth, root) : undefined;
    return view(isEnd || typeof score === "number" ? number("score", score) : "-");
  }

  const verbs = {
    hello() {
      const [option] = Object.keys(unknown);
      if (option) throw new GlueError(`\`serve\` has no option \`${option}\``);
      const functions = isNamed ? names.map((name) => searches[name]) : [searches];
      if (!functions.length || functions.some((one) => typeof one !== "function")) {
        throw new GlueError("the second argument of `serve` must be a search, or searches by name");
      }
      all = functions.map((one) => new Caller(one));
      caller = all.at(-1);
      rules = new Rules(game.score ? game : Object.create(game, { score: { value: () => 0 } }));
      const isFixed = all.some((one) => !one.takesDepth);
      if (isFixed && !game.score) throw new GlueError("a search with no `depth` needs a `score`");
      const traits = [reset && "fresh", isFixed && "fixed-depth", traces && "traced"];
      traits.push(rules.isScoredPlainly && "plain-score", names.length > 0 && "variants");
      traits.push(isNoisy && "noisy", game.free && "free", !game.score && "own-leaves");
      return [1, rules.starts.length, ...traits.filter(Boolean)].join(" ");
    },
    start([handle, place]) {
      keep(handle, rules.begin(Number(place)));
      return "";
    },
    look([handle]) {
      const { turn, count, weights } = keep(handle, at(handle));
      return [turn, count, "-", ...weights].join(" ");
    },
    async play([root, ...words]) {
      const [views, isAlone] = [[], words.length === 5 && words[1] === root];
      while (words.length) {
        const view = play(at(root).position, words.splice(0, 5), isAlone);
        views.push(typeof view === "string" ? view : await view);
      }
      return views.join(" ");
    },
    noisy: (handles) => handles.map(at).map(noise).join(" "),
    free(words) {
      const frees = [];
      while (words.length) {
        const [{ position, moves }, place] = [at(words.shift()), words.shift()];
        frees.push(game.free(position, moves[place]) ? "free" : "-");
      }
      return frees.join(" ");
    },
    moves: ([handle]) => at(handle).moves.map(nameOf).map(escaped).join("\t"),
    show: ([handle]) => escaped(rules.show(at(handle).position)),
    variants: () => `${isNamed ? "named" : "switches"} ${names.map(escaped).join("\t")}`,
    use([, ...places]) {
      if (isNamed) caller = all[places[0]];
      switches.forEach((name, place) => (on[name] = places.includes(String(place))));
      reset?.();
      return "";
    },
    async search([handle, from, depth, alpha, beta, seed, freshness, , most]) {
      const { position, moves } = rules.forSearch(at(from));
      held.set(handle, { position, line: null, moves: [] });
      if (freshness === "fresh") reset?.();
      seedRandom(Number(seed));
      const show = (any) => rules.show(any);
      Object.assign(recording, { nodes: [], level: 0, most: Number(most ?? 0), show });
      const bounds = [alpha, beta].map((word) => Number(word.replace("inf", "Infinity")));
      const answer = await call(position, Number(depth), ...bounds);
      const legal = at(from);
      const again = () => rules.look(legal.position).moves;
      return caller.read(answer, legal.moves, (move) => placeOf(move, moves, legal.moves, again));
    },
    trace: () => recording.nodes.map((node) => node.join(" ")).join("\t"),
  };

  for await (const request of readline.createInterface({ input: process.stdin })) {
    const [verb, ...words] = request.split(" ");
    let reply;
    try {
      reply = `${verb} ${await verbs[verb](words)}`;
    } catch (error) {
      if (error instanceof GlueError) reply = `error ${escaped(error.message)}`;
      else if (error instanceof BadAnswer) reply = `bad ${escaped(error.message)}`;
      else reply = `raised ${escaped(trace(error))}`;
    }
    process.stdout.write(`@prunecheck ${reply}\n`);
  }
}

// The rules, and how each caller gets a position of its own.

/** The moves of random play that are tried both on a copy and on its original. */
const TRIAL_MOVES = 300;

/**
 * A position is held with its moves and its line. A line is `{ start }` or `{ from, place, move }`,
 * and is null for what a search has made of its position.
 */
class Rules {
  constructor(game) {
    this.game = game;
    this.makers = game.starts ?? [
      typeof game.start === "function" ? () => game.start() : game.start,
    ];
    const [, depth, root] = parametersOf(game.score);
    this.scoreWants = [isGiven(depth, /depth/i), isGiven(root, /root/i)];
    this.isScoredPlainly = !this.scoreWants.includes(true);
    this.starts = this.makers.map((_, start) => this.make(start));
    this.canReplay = this.starts.every((_, start) => this.isFresh(start));
    /** Whether the moves are played again from the start, in place of copying a position. */
    this.replays = !this.starts.every((start) => this.copiesAlike(start));
    this.replays ||= !this.twinsBehave((position, moves) => this.copy(position, moves));
    if (this.replays && !this.canReplay) {
      throw new GlueError(
        "a copy of a position does not behave like its original. Give a `copy` that works, or " +
          "let `start` be a function that makes a new position each time, so that the moves can " +
          "be played again from there",
      );
    }
    /** Whether a replay may use the moves as they were first listed, which saves listing them. */
    this.reusesMoves =
      this.replays && this.twinsBehave((_, moves, position) => ({ position, moves }));
  }

  make(start) {
    seedRandom(start);
    const maker = this.makers[start];
    return typeof maker === "function" ? maker() : maker;
  }

  /** Once the game is over, `turn` need not have an answer. */
  look(position) {
    const moves = this.game.over?.(position) ? [] : [...this.game.moves(position)];
    const turn = moves.length ? this.game.turn(position) : attempt(() => this.game.turn(position));
    const isTurn = ["max", "min", "chance"].includes(turn);
    if (moves.length && !isTurn) throw new GlueError(`\`turn\` returned ${describe(turn)}`);
    return { turn: isTurn ? turn : "-", moves };
  }

  score(position, ...more) {
    const given = more.map((value, place) => (this.scoreWants[place] ? value : undefined));
    return this.game.score(position, ...given);
  }

  show(position) {
    return this.game.show ? this.game.show(position) : describe(position);
  }

  /** Beside changing its position, `play` may return anything, such as a record of the move. */
  play(position, move) {
    if (this.returnsNext === undefined) return this.playFirst(position, move);
    const result = this.game.play(position, move);
    return (this.returnsNext ? result : null) ?? position;
  }

  playFirst(position, move) {
    const mark = () => `${this.sketch(position)} ${describe(position)}`;
    const [before, result] = [mark(), this.game.play(position, move)];
    const isChanged = mark() !== before;
    const isAlike = result != null && typeof result === typeof position;
    if (!isChanged && !isAlike) {
      const what = `\`play\` returned ${describe(result)}`;
      throw new GlueError(`${what}, and did not change the position that it was given`);
    }
    const hasAllKeys = () =>
      result.constructor?.name === position.constructor?.name &&
      Object.keys(position).every((key) => key in result);
    this.returnsNext = !isChanged || (isAlike && hasAllKeys());
    return this.returnsNext ? result : position;
  }

  begin(start) {
    const position = this.replays ? this.make(start) : this.copy(this.starts[start]).position;
    return { position, line: { start } };
  }

  /**
   * A position one move on. A move that comes alone is played on the position itself, or else a
   * game would be played again from its start for each of its moves.
   */
  after(held, place, isAlone) {
    held.isLent = this.replays && isAlone && held.line && !this.scoreWants[1];
    const own = () => (this.replays && !held.line ? this.useUp(held) : this.own(held));
    const { position, moves } = held.isLent ? held : own();
    const line = held.line && { from: held.line, place, move: held.moves[place] };
    return { position: this.play(position, moves[place]), line };
  }

  /** A position that may be changed, and its own moves. */
  own({ position, moves, line }) {
    return this.replays ? this.replay(line) : this.copy(position, moves);
  }

  /** The search may use what the rules do not, and a copy was tested on those alone. */
  forSearch(held) {
    const needsNoCopy = this.canReplay && !this.replays && !this.game.copy;
    const own = needsNoCopy && attempt(() => this.replay(held.line));
    const looks = ({ position, moves }) => `${this.show(position)} ${moves.map(nameOf)}`;
    return own && looks(own) === looks(held) ? own : this.own(held);
  }

  /** A move may be a part of its position, and is then that part of the copy. */
  copy(position, moves = []) {
    if (this.game.copy) return { position: this.game.copy(position), moves };
    const seen = new Map();
    return { position: clone(position, seen), moves: moves.map((move) => seen.get(move) ?? move) };
  }

  replay(line) {
    const steps = [];
    for (; line.from; line = line.from) steps.push(line);
    let position = this.make(line.start);
    for (const { place, move } of steps.reverse()) {
      position = this.play(
        position,
        this.reusesMoves ? move : [...this.game.moves(position)][place],
      );
    }
    return { position, moves: this.look(position).moves };
  }

  /** A position with no line cannot be made again, so one move is played on it itself. */
  useUp(held) {
    if (held.isUsedUp || this.scoreWants[1]) {
      throw new GlueError("what a search has made of its position cannot be copied");
    }
    held.isUsedUp = true;
    return held;
  }

  /** All that a check goes by. Any two errors are alike. */
  sketch(position) {
    return attempt(() => {
      seedRandom(0);
      const { turn, moves } = this.look(position);
      const score = attempt(() => Number(this.score(position, 1, position)).toPrecision(5));
      return `${turn} ${moves.length} ${score}`;
    });
  }

  /** Whether each call makes this start anew, so that a move on one leaves the others alone. */
  isFresh(start) {
    if (typeof this.makers[start] !== "function") return false;
    const pair = [this.make(start), this.make(start)];
    const before = this.sketch(this.starts[start]);
    if (pair[0] === pair[1] && isObject(pair[0])) return false;
    // The two may share a global, so the move is played on copies if those look right.
    const copies = attempt(() => clone(pair, new Map()));
    const [one, other] = this.sketch(copies?.[0]) === before ? copies : pair;
    attempt(() => this.play(one, this.look(one).moves[0]));
    return this.sketch(other) === before && this.sketch(this.make(start)) === before;
  }

  copiesAlike(position) {
    return this.sketch(attempt(() => this.copy(position).position)) === this.sketch(position);
  }

  /**
   * Whether the twin of each position in some random games behaves like it, and leaves it alone. A
   * copy may not: it shares a closure's variables, lacks private fields, and duplicates a constant
   * that is compared by identity. A fault of the rules ends the trial, and is left for the check.
   * @param twinOf Gets a position, its moves, and what became of the last twin.
   */
  twinsBehave(twinOf) {
    const luck = generator(0);
    for (let game = 0, left = TRIAL_MOVES; game < TRIAL_MOVES && left; game++) {
      const start = game % this.starts.length;
      const begin = () =>
        this.canReplay ? this.make(start) : this.copy(this.starts[start]).position;
      try {
        for (let [position, twin] = [begin(), begin()]; left; left--) {
          const { moves } = this.look(position);
          if (!moves.length) break;
          const place = Math.floor(luck() * moves.length);
          const play = (own) => (seedRandom(0), this.play(own.position, own.moves[place]));
          const before = this.sketch(position);
          twin = attempt(() => play(twinOf(position, moves, twin)));
          if (this.sketch(position) !== before) return false;
          position = play({ position, moves });
          if (this.sketch(position) !== this.sketch(twin)) return false;
        }
      } catch (error) {
        if (error instanceof GlueError) throw error;
        return !this.replays;
      }
    }
    return true;
  }
}

/** Unlike `structuredClone`, this keeps each object's class and getters. */
function clone(thing, seen) {
  if (!isObject(thing)) return thing;
  if (seen.has(thing)) return seen.get(thing);
  const kept = (copy) => (seen.set(thing, copy), copy);
  if (types.isTypedArray(thing)) return kept(new thing.constructor(thing));
  if (types.isDate(thing)) return kept(new Date(thing));
  let copy;
  if (Array.isArray(thing)) {
    copy = kept(new thing.constructor());
    copy.length = thing.length;
  } else if (types.isMap(thing)) {
    copy = kept(new thing.constructor());
    thing.forEach((value, key) => copy.set(clone(key, seen), clone(value, seen)));
  } else if (types.isSet(thing)) {
    copy = kept(new thing.constructor());
    thing.forEach((value) => copy.add(clone(value, seen)));
  } else {
    copy = kept(Object.create(Object.getPrototypeOf(thing)));
  }
  for (const key of Object.keys(thing)) {
    const getter = !Array.isArray(thing) && Object.getOwnPropertyDescriptor(thing, key);
    if (getter.get) Object.defineProperty(copy, key, getter);
    else copy[key] = clone(thing[key], seen);
  }
  return copy;
}

function isPlainData(thing) {
  return Array.isArray(thing) ? thing.every(isPlainData) : Object(thing) !== thing;
}

// Calling the search, and reading its answer.

const UNSET = [undefined, null, 0, Infinity, -Infinity];

class Caller {
  constructor(search) {
    this.search = search;
    this.parameters = parametersOf(search);
    const named = (name) => this.parameters.findIndex((text, place) => place && name.test(text));
    const [alpha, beta] = [named(/^alpha\b/i), named(/^beta\b/i)];
    // A third parameter such as `isMax = true` is no bound.
    const isBound = isGiven(this.parameters[2], /^(a|lo\w*)\b|=\s*(-|[\w.]*(inf|min))/i);
    this.window = alpha > 0 && beta > 0 ? [alpha, beta] : isBound ? [2, 3] : [];
    // A depth that starts at 0 counts up, and is the search's own business.
    const isDepth = isGiven(this.parameters[1], /^\w*depth\w*\s*=(?!\s*0$)/i);
    this.takesDepth = isDepth && !this.window.includes(1);
    this.hasAnswered = false;
  }

  call(position, depth, alpha, beta, on) {
    const isNarrow = alpha > -Infinity || beta < Infinity;
    const given = [position];
    const give = (place, value, isNews) => {
      if (isNews || isGiven(this.parameters[place])) given[place] = value;
    };
    if (this.takesDepth) give(1, depth, depth < LIMITED);
    give(4, on, false);
    this.window.forEach((place, side) => give(place, side ? beta : alpha, isNarrow));
    return (0, this.search)(...given);
  }

  /** The value, the nodes and the move, as the protocol writes them. */
  read(answer, moves, placeOf) {
    const has = (key) => isObject(answer) && key in answer;
    const unread = (why) => {
      const text = describe(answer);
      if (this.hasAnswered) return new BadAnswer(text);
      return new GlueError(`\`search\` returned ${text}${why}`);
    };
    if (!has("value") && !has("move")) throw unread(", not { value } or { move }");
    const unknown = Object.keys(answer).find((key) => !["value", "move", "nodes"].includes(key));
    if (unknown && !(has("value") && has("move"))) {
      throw new GlueError(
        `\`search\` returned ${describe(answer)}, and \`${unknown}\` would not be checked. ` +
          "Call it `value` or `move` if it is one of those, and otherwise leave it out",
      );
    }
    if (has("value") && !isNumber(answer.value)) throw unread(", whose value is no number");
    const { move } = answer;
    const place = has("move") ? placeOf(move) : "-";
    if (place === undefined && move != null && !isLike(move, moves[0]) && !this.hasAnswered) {
      throw unread(`, but a move of this game looks like ${nameOf(moves[0])}`);
    }
    this.hasAnswered = true;
    const word = place ?? (move == null ? "none" : `illegal ${escaped(nameOf(move))}`);
    return `${has("value") ? answer.value : "-"} ${answer.nodes ?? "-"} ${word}`;
  }
}

/** The text of each parameter. `length` does not count those from the first default on. */
function parametersOf(callback) {
  const source = Function.prototype.toString.call(callback).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  const parameters = [""];
  let level = 0;
  for (const letter of /^[^(=]*\(([^]*)/.exec(source)?.[1] ?? "") {
    level += "([{".includes(letter) - ")]}".includes(letter);
    if (level < 0) break;
    if (letter === "," && !level) parameters.push("");
    else parameters[parameters.length - 1] += letter;
  }
  const texts = parameters.map((text) => text.trim());
  const rest = texts.at(-1).startsWith("...") ? "rest" : "";
  const text = (_, place) => texts[place] || (place < callback.length ? "plain" : rest);
  return Array.from({ length: Math.max(texts.length, 5) }, text);
}

/** Whether a parameter has no default, or has one and a name that asks for the argument. */
function isGiven(parameter, name) {
  // The defaults inside a pattern such as `{ ply = 0 }` are not the parameter's.
  return /=[^}\]]*$|^\w+\s*=/.test(parameter) ? Boolean(name?.test(parameter)) : parameter !== "";
}

/**
 * Where a move stands among the legal ones: itself, or else the one that says the same.
 * @param again Lists them anew. A field that differs then, such as a serial number, tells nothing.
 */
function placeOf(move, ownMoves, moves, again) {
  const itself = Math.max(ownMoves.indexOf(move), moves.indexOf(move));
  if (itself >= 0 || move == null) return itself >= 0 ? itself : undefined;
  // A search may write its score into a move, or leave out what it does not need.
  const isUnset = (key) => moves.every((any) => UNSET.includes(any?.[key]));
  const isScore = (key) => isUnset(key) && /score|val|weight|rating/i.test(key);
  const anew = isObject(move) && !isList(move) ? again() : [];
  const isSteady = (key) =>
    moves.every((one) => anew.some((two) => isSame(one?.[key], two?.[key])));
  const isTelling = (key) => !isScore(key) && isSteady(key);
  const says = (legal) => {
    if (!isObject(move) || !isObject(legal) || isList(legal)) return isSame(move, legal);
    const keys = keysOf(legal).filter((key) => key in move && isTelling(key));
    return isLike(move, legal) && keys.every((key) => isSame(move[key], legal[key]));
  };
  const places = [...moves.keys()].filter((place) => says(moves[place]));
  const isListedTwice = (place) => isSame(moves[place], moves[places[0]]);
  const isVague = places.length === moves.length || !places.every(isListedTwice);
  if (places.length > 1 && isVague && !isPlainData(move)) {
    throw new GlueError(
      `it is not clear which move ${nameOf(move)} is. Let \`search\` return one of those that ` +
        "`moves` gives, or give a move fields that tell it from the others",
    );
  }
  return places[0];
}

/** By what they hold. Unlike `isDeepStrictEqual`, it reads getters and ignores classes. */
function isSame(one, other, seen = new Set()) {
  if (one === other || seen.has(one)) return true;
  // A key of an object is a string, even where it was a number.
  if (!isObject(one) || !isObject(other)) {
    const isText = typeof one === "string" || typeof other === "string";
    return isText ? String(one) === String(other) : [one, other].every(isFunction);
  }
  const [these, those] = [one, other].map((any) => (isList(any) ? [...any] : any));
  const keys = new Set([...keysOf(these), ...keysOf(those)]);
  seen.add(one);
  const isEqual = [...keys].every((key) => isSame(these[key], those[key], seen));
  seen.delete(one);
  return isEqual;
}

/** Whether it could be a move at all. */
function isLike(move, legal) {
  if (!isObject(move) || !isObject(legal)) return typeof move === typeof legal;
  if (isList(move) || isList(legal)) return isList(move) && isList(legal);
  return !keysOf(legal).length || keysOf(legal).some((key) => key in move);
}

/** Its own keys, and the getters of its class. */
function keysOf(thing) {
  const keys = Object.keys(thing);
  for (let kind = Object.getPrototypeOf(thing); kind; kind = Object.getPrototypeOf(kind)) {
    const isGetter = (key) => key !== "__proto__" && Object.getOwnPropertyDescriptor(kind, key).get;
    keys.push(...Object.getOwnPropertyNames(kind).filter(isGetter));
  }
  return keys;
}

// Traces.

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

// Browser scripts.

/** What a page offers a script. Timers do nothing either, so no game starts. */
const BROWSER =
  `document navigator location history screen localStorage sessionStorage alert confirm
  prompt addEventListener removeEventListener requestAnimationFrame cancelAnimationFrame setTimeout
  setInterval clearTimeout clearInterval getComputedStyle postMessage fetch Image Audio Worker
  XMLHttpRequest HTMLElement matchMedia $ jQuery`.split(/\s+/);
/** Nothing is stored, and a loop that empties an element ends at once. */
const EMPTY = {
  length: 0,
  firstChild: null,
  lastChild: null,
  hasChildNodes: () => false,
  getItem: () => null,
};
const KINDS = ["Object", "Array", "Map", "Set"];
const LOAD_SECONDS = 10;

/**
 * Runs scripts that were written for a page, in one scope of their own. The files are not changed.
 * @param {string | string[]} files In the order of their `<script>` tags.
 * @param {{ mock?: string[], globals?: Record<string, any> }} [options] `mock` names more globals
 *   that accept anything and do nothing, as `document` does. `globals` gives real ones.
 * @returns {Record<string, any>} The scripts' top-level names, to read and to set. Those of `let`,
 *   `const` and `class` are among them.
 */
function load(files, { mock = [], globals = {} } = {}) {
  const standIns = Object.fromEntries([...BROWSER, ...mock].map((name) => [name, standIn()]));
  const real = { console, performance, structuredClone, URL, URLSearchParams };
  const context = vm.createContext({ ...standIns, ...real, ...globals });
  const run = (code, options) => vm.runInContext(code, context, options);
  seedRandom(0);
  run("(random) => { globalThis.window = globalThis.self = globalThis; Math.random = random; }")(
    Math.random,
  );
  for (const filename of [files].flat().map(String)) {
    const source = new TextDecoder().decode(fs.readFileSync(filename));
    run(source, { filename, timeout: 1000 * LOAD_SECONDS });
  }
  KINDS.forEach((name) => bridge(run(`globalThis.${name}`), globalThis[name]));

  // Only code inside the scope can reach a `let` or a `const`.
  const known = new Map();
  const access = (name) => {
    const code = `({ get: () => ${name}, set: (${name}$) => { ${name} = ${name}$; } })`;
    if (!known.has(name)) known.set(name, run(code));
    return known.get(name);
  };
  const isName = (name) =>
    typeof name === "string" && /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);
  const get = (_, name) => (isName(name) ? attempt(() => access(name).get()) : undefined);
  return new Proxy({}, { get, set: (_, name, value) => (access(name).set(value), true) });
}

/** A script's scope has classes of its own, and the adapter's arrays must pass for its arrays. */
function bridge(theirs, ours) {
  if (!Function.prototype.toString.call(theirs).includes("[native code]")) return;
  const isInstance = Function.prototype[Symbol.hasInstance];
  Object.defineProperty(theirs, Symbol.hasInstance, {
    value(thing) {
      return isInstance.call(this, thing) || (this === theirs && thing instanceof ours);
    },
  });
  for (const key of Object.getOwnPropertyNames(theirs.prototype)) {
    const added = { ...Object.getOwnPropertyDescriptor(theirs.prototype, key), enumerable: false };
    if (!(key in ours.prototype)) Object.defineProperty(ours.prototype, key, added);
  }
}

function standIn() {
  const parts = { ...EMPTY, then: undefined };
  parts[Symbol.iterator] = function* () {};
  parts[Symbol.toPrimitive] = (hint) => (hint === "string" ? "" : 0);
  return new Proxy(function () {}, {
    get: (target, key) => {
      if (key === "prototype") return target.prototype;
      return Object.hasOwn(parts, key) ? parts[key] : (parts[key] = standIn());
    },
    set: (_, key, value) => ((parts[key] = value), true),
    apply: standIn,
    construct: (target, given, made) =>
      made.prototype === target.prototype ? standIn() : Reflect.construct(target, given, made),
  });
}

// Small helpers.

/** Park and Miller's generator. */
function generator(seed) {
  const modulus = 2 ** 31 - 1;
  let state = 1 + (seed % (modulus - 1));
  return () => (state = (state * 48271) % modulus) / modulus;
}

let nextRandom;
const random = () => nextRandom();

/** Makes `Math.random` repeat, so that a finding replays. A reference to it stays good. */
function seedRandom(seed) {
  nextRandom = generator(seed);
  Math.random = random;
}

/** What it returns, or nothing if it throws. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const isObject = (thing) => typeof thing === "object" && thing !== null;
const isFunction = (thing) => typeof thing === "function";
const isList = (thing) => Symbol.iterator in thing;
const isNumber = (thing) =>
  typeof thing === "bigint" || (typeof thing === "number" && !isNaN(thing));

function number(callback, value) {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  throw new GlueError(`\`${callback}\` gave ${describe(value)}, which is no number`);
}

function trace(error) {
  const lines = String(error?.stack ?? error).split("\n");
  return lines.filter((line) => !line.includes(__filename) && !line.includes("(node:")).join("\n");
}

/** Any board fits, since prunecheck tells positions apart by their text. A table may not. */
function describe(thing) {
  return inspect(thing, { depth: 8, maxArrayLength: 2000, breakLength: 100 });
}

/** A move whose fields are private is named by its getters. */
function nameOf(move) {
  const isHidden = isObject(move) && !isList(move) && !Object.keys(move).length;
  const shown = isHidden ? Object.fromEntries(keysOf(move).map((key) => [key, move[key]])) : move;
  return inspect(shown, { depth: 4, breakLength: 100 });
}

function escaped(text) {
  return String(text).replaceAll("\\", "\\\\").replaceAll("\n", "\\n").replaceAll("\t", " ");
}

module.exports = { load, serve, traced };

// Ways to write one game in JavaScript. `node habits.cjs NAME` is an adapter for one of them.
// Players take coins from either end of a row. The search looks `depth` moves ahead.
"use strict";

const fs = require("node:fs");
const { load, serve } = require("./clients/prunecheck.cjs");

const start = () => ({ row: [3, 9, 1, 2, 8, 4, 7, 5], lead: 0, side: 1 });
const ends = ({ row }) => [0, 1].slice(0, row.length);

function take(state, end) {
  state.lead += state.side * (end ? state.row.pop() : state.row.shift());
  state.side = -state.side;
}

function best(state, depth = Infinity) {
  let found = { value: state.lead };
  for (const move of depth ? ends(state) : []) {
    const after = { ...state, row: [...state.row] };
    take(after, move);
    const { value } = best(after, depth - 1);
    if (!move || state.side * value > state.side * found.value) found = { value, move };
  }
  return found;
}

/** The game on a position that holds a state, which `open` gives. */
const game = (wrap, open, more) => ({
  start: () => wrap(start()),
  moves: (position) => ends(open(position)),
  play: (position, end) => take(open(position), end),
  turn: (position) => (open(position).side > 0 ? "max" : "min"),
  score: (position) => open(position).lead,
  ...more,
});
const same = (state) => state;
const plain = (more) => game(same, same, more);
const withMoves = (make, read) =>
  plain({
    moves: (state) => ends(state).map(make),
    play: (state, move) => take(state, read(move)),
  });

class Box {
  #inside;
  constructor(inside) {
    this.#inside = inside;
  }
  get inside() {
    return this.#inside;
  }
}
const boxed = game(
  (state) => new Box(state),
  (box) => box.inside,
);
const closure = game(
  (state) => ({ open: () => state }),
  (position) => position.open(),
);
const ENDS = [{}, {}];
const OVER = {};
const global = start();

const isLarge = ({ row }, end) => row.at(-end) >= 7;
const large = (state) => ends(state).filter((end) => isLarge(state, end));

/** For the side to move. Taking a large coin is tried past the depth, or else uses none. */
function selective(state, depth, isNoisy) {
  const moves = depth ? ends(state) : isNoisy ? large(state) : [];
  const values = moves.map((end) => {
    const after = { ...state, row: [...state.row] };
    take(after, end);
    const cost = depth && (isNoisy || !isLarge(state, end)) ? 1 : 0;
    return -selective(after, depth - cost, isNoisy);
  });
  return Math.max(...values, depth && moves.length ? -Infinity : state.side * state.lead);
}
const quiescent = async (state, depth) => ({ value: selective(state, depth, true) });
const extending = (state, depth) => ({ value: selective(state, depth, false) });

const HABITS = {
  quiescence: () => serve(plain(), quiescent),
  noisy: () => serve(plain({ noisy: large }), quiescent),
  "noisy-but-forced": () => serve(plain({ noisy: large, forced: ({ row }) => row.length === 5 }), quiescent),
  free: () => serve(plain({ free: isLarge }), extending),
  "own-leaves": () => serve(plain({ score: undefined }), quiescent),
  "private-fields": () => serve(boxed, (box) => best(box.inside)),
  "private-fields-left-changed": () =>
    serve(boxed, (box) => [best(box.inside), (box.inside.lead += 1)][0]),
  closure: () => serve(closure, (position) => best(position.open())),
  "closure-wrong": () => serve(closure, (position) => best(position.open(), 6)),
  "closure-of-a-global": () =>
    serve({ ...closure, start: () => ({ open: () => global }) }, () => best(global)),
  "constant-that-comes-late": () =>
    serve(
      plain({
        play(state, end) {
          take(state, end);
          if (state.row.length === 1) state.mark = OVER;
        },
        score: (state) => (state.row.length || state.mark === OVER ? state.lead : 99),
      }),
      (state) => best(state),
    ),
  "search-bound-to-its-position": () =>
    serve(
      game(
        (state) => ({ state, search: () => best(state) }),
        (position) => position.state,
      ),
      (position) => position.search(),
    ),
  "move-with-a-serial-number": () =>
    serve(
      withMoves(
        (end) => ({ end, id: ++global.lead, score: -Infinity }),
        (move) => move.end,
      ),
      (state) => ({ move: { end: best(state).move, id: 0, score: 1 } }),
    ),
  "window-with-no-depth": () =>
    serve(plain(), (state, alpha = -Infinity, beta = Infinity, isMax = true) => ({
      value: isMax === true && Math.min(Math.max(best(state).value, alpha), beta),
    })),
  "shallow-copy": () => serve(plain({ copy: (state) => ({ ...state }) }), (state) => best(state)),
  "moves-by-identity": () =>
    serve(
      withMoves(
        (end) => ENDS[end],
        (move) => ENDS.indexOf(move),
      ),
      (state) => ({ move: ENDS[best(state).move] }),
    ),
  "moves-that-hold-their-position": () =>
    serve(
      plain({
        moves: (state) => ends(state).map((end) => ({ state, end })),
        play: (_, move) => take(move.state, move.end),
      }),
      (state) => ({ move: { state, end: best(state).move } }),
    ),
  "moves-that-cannot-be-told-apart": () =>
    serve(
      withMoves(
        (end) => ({ end: () => end }),
        (move) => move.end(),
      ),
      (state) => ({ move: { end: () => best(state).move } }),
    ),
  "move-with-getters": () =>
    serve(
      withMoves(
        (end) => new Box(end),
        (move) => move.inside,
      ),
      (state) => ({ move: new Box(best(state).move) }),
    ),
  "move-with-getters-wrong": () =>
    serve(
      withMoves(
        (end) => new Box(end),
        (move) => move.inside,
      ),
      (state) => ({ move: new Box(state.row.length === 3 ? 2 : best(state).move) }),
    ),
  "move-with-its-score": () =>
    serve(
      withMoves(
        (end) => ({ end, score: 0 }),
        (move) => move.end,
      ),
      (state) => ({ move: { end: best(state).move, score: 5, note: "best" } }),
    ),
  "play-returns-a-count": () =>
    serve(plain({ play: (state, end) => (take(state, end), 1) }), (state) => best(state)),
  "default-depth": () => serve(plain(), (state, depth = 2) => best(state, depth)),
  "default-window-wrong": () =>
    serve(plain(), (state, depth, alpha = -99, beta = 99) => ({
      value: best(state, depth).value + (beta - alpha < 198 ? 50 : 0),
    })),
  "rest-parameters": () => serve(plain(), (...given) => best(given[0], given[1])),
  "unknown-key": () => serve(plain(), (state) => ({ value: best(state).value, bestMove: 7 })),
  "no-search": () => serve({ ...plain(), search: best }),
  "unknown-option": () => serve(plain(), (state) => best(state), { trace: true }),
  "browser-script"() {
    const script = `\uFEFFconst ROW = ${JSON.stringify(start().row)}; let board;
      const list = document.querySelector("#coins");
      while (list.firstChild) list.removeChild(list.firstChild);
      window.addEventListener("load", () => setInterval(draw, 10));
      class Coin extends HTMLElement { worth() { return 1; } }
      const wins = JSON.parse(localStorage.getItem("wins")) || 0;
      Array.prototype.first = function () { return this[0]; };
      const ends = ${ends};
      ${take}
      ${best}
      function choose() {
        if (!(board.row instanceof Array) || !board.row.first()) throw wins;
        document.getElementById("status").innerText = "thinking";
        return Math.random() < Number(process.env.ODDS) ? 0 : best(board).move;
      }`;
    fs.writeFileSync(`page-${process.pid}.js`, script);
    const page = load(`page-${process.pid}.js`, { globals: { process } });
    serve(plain({ moves: page.ends, play: page.take }), (state) => {
      page.board = state;
      return { move: page.choose() * new page.Coin().worth() };
    });
  },
};

HABITS[process.argv[2]]();

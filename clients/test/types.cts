// Uses that the types must accept, and uses that they must refuse. This is compiled, and not run.
import { load, serve, traced, type Game, type Rules } from "prunecheck";

const rules: Rules<number[], number> = {
  moves: (piles) => piles.keys(),
  play: (piles, pile) => piles[pile]--,
  turn: (piles) => (piles.length ? "max" : null),
};
const game: Game<number[], number> = { ...rules, start: () => [1, 2] };
const search = () => ({ value: 0 });

// The position, the move and the switches are inferred.
serve(
  {
    start: () => ({ left: 5 }),
    moves: ({ left }) => [1, 2].slice(0, left).map((count) => ({ count })),
    play: ({ left }, { count }) => ({ left: left - count }),
    turn: ({ left }) => (left % 2 ? "chance" : "min"),
    score: ({ left }, depth, root) => BigInt(root.left - left + depth),
    over: ({ left }) => !left,
    noisy: ({ left }) => [{ count: left }],
    forced: ({ left }) => left === 1,
    free: (_, { count }) => count === 2,
    weight: (_, { count }) => count,
    show: ({ left }) => left.toFixed(),
    copy: (position) => ({ ...position }),
  },
  async ({ left }, depth, alpha, beta, on) => ({ move: on.pruning ? { count: left } : null }),
  { reset() {}, traces: true, switches: ["pruning"] },
);
serve({ ...rules, start: [1] }, (piles, depth = 2) => ({ value: depth, move: piles[0], nodes: 1 }));
serve({ ...rules, starts: [[1], () => [2]] }, { plain: search, last: (piles) => ({ move: piles.at(-1) }) });
traced([1], 0, -1, 1, () => ({ value: 0, move: "a" })).move.toUpperCase();
load(["a.js", "b.js"], { mock: ["Phaser"], globals: { Map } }).board = [];
load<{ best(): number }>("a.js").best().toFixed();

// @ts-expect-error: no start
serve(rules, search);
// @ts-expect-error: no such turn
serve({ ...game, turn: () => "X" }, search);
// @ts-expect-error: a score that is no number
serve({ ...game, score: () => "win" }, search);
// @ts-expect-error: no such part of a game
serve({ ...game, isOver: () => true }, search);
// @ts-expect-error: a bare value
serve(game, () => 0);
// @ts-expect-error: neither a value nor a move
serve(game, () => ({ score: 0 }));
// @ts-expect-error: a move of another game
serve(game, () => ({ move: "e4" }));
// @ts-expect-error: a position of another game
serve(game, (fen: string) => ({ value: fen.length }));
// @ts-expect-error: no such option
serve(game, search, { trace: true });
// @ts-expect-error: no such switch
serve(game, (piles, depth, alpha, beta, on) => ({ value: +on.table }), { switches: ["pruning"] });
// @ts-expect-error: a traced node cannot be async
traced([1], 0, -1, 1, async () => 0);
// @ts-expect-error: `mock` is a list
load("a.js", { mock: "Phaser" });

// An adapter that imports the installed package. Players take coins from either end of a row.
// With the argument `wrong`, its search cuts off too early.
import { serve, traced, type Game } from "prunecheck";

declare const process: { argv: string[] };
const margin = process.argv.includes("wrong") ? 3 : 0;

type Coins = { row: number[]; lead: number; side: number };
type End = "left" | "right";

const ends = ({ row }: Coins): End[] => (row.length ? ["left", "right"] : []);

function take({ row, lead, side }: Coins, end: End): Coins {
  const [coin, rest] = end === "left" ? [row[0], row.slice(1)] : [row.at(-1)!, row.slice(0, -1)];
  return { row: rest, lead: lead + side * coin, side: -side };
}

function search(coins: Coins, depth: number, alpha: number, beta: number): number {
  return traced(coins, depth, alpha, beta, () => {
    if (!depth || !coins.row.length) return coins.lead;
    const [values, isMax] = [[] as number[], coins.side > 0];
    for (const end of ends(coins)) {
      values.push(search(take(coins, end), depth - 1, alpha, beta));
      if (isMax) alpha = Math.max(alpha, ...values);
      else beta = Math.min(beta, ...values);
      if (alpha + margin >= beta) break;
    }
    return isMax ? Math.max(...values) : Math.min(...values);
  });
}

const game: Game<Coins, End> = {
  start: () => ({ row: [3, 9, 1, 2, 8, 4, 7, 5], lead: 0, side: 1 }),
  moves: ends,
  play: take,
  turn: ({ side }) => (side > 0 ? "max" : "min"),
  score: ({ lead }) => lead,
};

await serve(game, (coins, depth, alpha, beta) => ({ value: search(coins, depth, alpha, beta) }), {
  traces: true,
});

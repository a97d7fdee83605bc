// The types of prunecheck.cjs. docs/node.md is its manual.

export type Turn = "max" | "min" | "chance";

/** High is good for max. */
export type Value = number | bigint;

/** A first position, or better a function that makes a new one each time. */
export type Start<Position> = Position | (() => Position);

/** All of a game but where it starts. */
export interface Rules<Position, Move> {
  /** None left ends the game. */
  moves: (position: Position) => Iterable<Move>;
  /** Gets a position of its own. It changes that, or returns the next one. */
  play: (position: Position, move: Move) => unknown;
  /** It need not have an answer once the game is over. */
  turn: (position: Position) => Turn | null | undefined;
  /**
   * `depth` is what is left of it, and `root` is where the search began. Without a `score`, the
   * search itself scores the leaves, at depth 0.
   */
  score?: (position: Position, depth: number, root: Position) => Value;
  /** Whether the game has ended, even if `moves` still gives some. */
  over?: (position: Position) => unknown;
  /** The moves that are still tried past the depth. */
  noisy?: (position: Position) => Iterable<Move>;
  /** Whether every move is tried past the depth, and the score may not be taken in their place. */
  forced?: (position: Position) => unknown;
  /** Whether a move uses no depth. */
  free?: (position: Position, move: Move) => unknown;
  /** The odds of a move of chance. They are even without it. */
  weight?: (position: Position, move: Move) => number | bigint;
  /** The position as a finding prints it. */
  show?: (position: Position) => string;
  /** Saves time where the client cannot copy a position itself. */
  copy?: (position: Position) => Position;
}

/** The rules, with one first position or several. */
export type Game<Position, Move> = Rules<Position, Move> &
  ({ start: Start<Position> } | { starts: readonly Start<Position>[] });

/** A value, a move or both. The move is `null` or `undefined` where the search has none. */
export type Answer<Move> =
  | { value: Value; move?: Move | null | undefined; nodes?: number | bigint }
  | { move: Move | null | undefined; value?: Value; nodes?: number | bigint };

/**
 * A parameter with a default keeps it unless the check has something to say: a narrow window, or
 * a limit for one that is named `depth`. `on` tells whether each of the `switches` is on.
 */
export type Search<Position, Move, Switch extends string = never> = (
  position: Position,
  depth: number,
  alpha: number,
  beta: number,
  on: Readonly<Record<Switch, boolean>>,
) => Answer<Move> | PromiseLike<Answer<Move>>;

export interface ServeOptions<Switch extends string = string> {
  /** Clears what the search keeps between calls. */
  reset?: () => void;
  /** Set it if the search calls `traced`. */
  traces?: boolean;
  /** The techniques that one search can do without. */
  switches?: readonly Switch[];
}

/**
 * Answers `prunecheck check` or `prunecheck gains` until it is done.
 * @param searches One search, or its variants by their names.
 */
export function serve<Position, Move, Switch extends string = never>(
  game: Game<Position, Move>,
  searches: Search<Position, Move, Switch> | Record<string, Search<Position, Move, Switch>>,
  options?: ServeOptions<Switch>,
): Promise<void>;

/**
 * Wraps the recursive call of a search, so that a finding shows the first node that is wrong.
 * @param depth What is left of it.
 * @param search Searches this node, and may not be async. Its result is handed back.
 */
export function traced<Result extends Value | { value: Value }>(
  position: unknown,
  depth: number,
  alpha: number,
  beta: number,
  search: () => Result,
): Result;

export interface LoadOptions {
  /** More globals that accept anything and do nothing, as `document` does. */
  mock?: readonly string[];
  /** Real globals, by their names. */
  globals?: object;
}

/**
 * Runs scripts that were written for a page, in one scope of their own. The files are not changed.
 * @param files In the order of their `<script>` tags.
 * @returns The scripts' top-level names, to read and to set. Nothing checks that they fit `Page`.
 */
export function load<Page extends object = Record<string, any>>(
  files: string | readonly string[],
  options?: LoadOptions,
): Page;

// Gomoku for a page with a <div id="board">. The person is 1 and begins, and the computer is 2.
const SIZE = 15;
const STEPS = [[0, 1], [1, 0], [1, 1], [1, -1]];
let cells = [];

function newGame() {
  cells = Array.from({ length: SIZE }, () => Array(SIZE).fill(0));
  const board = document.getElementById("board");
  for (let place = 0; place < SIZE * SIZE; place++) {
    const button = board.appendChild(document.createElement("button"));
    button.onclick = () => put(Math.floor(place / SIZE), place % SIZE, 1) && put(...bestCell(), 2);
  }
}

/** Whether the stone was put, and the game goes on. */
function put(row, column, player) {
  if (cells[row][column]) return false;
  const hasWon = longestLine(row, column, player) >= 5;
  cells[row][column] = player;
  document.getElementById("board").children[row * SIZE + column].textContent = " XO"[player];
  if (hasWon) alert(player === 1 ? "You win." : "You lose.");
  return !hasWon;
}

/** The most stones in a row that a player would have with this cell. */
function longestLine(row, column, player) {
  const run = (down, right) => {
    let count = 0;
    while (cells[row + down * (count + 1)]?.[column + right * (count + 1)] === player) count++;
    return count;
  };
  return Math.max(...STEPS.map(([down, right]) => run(down, right) + 1 + run(-down, -right)));
}

/** It makes or blocks the longest line. Of two as long, it makes its own. */
function bestCell() {
  let best = { worth: 0 };
  cells.forEach((line, row) =>
    line.forEach((stone, column) => {
      const [own, other] = [2, 1].map((player) => Math.min(longestLine(row, column, player), 5));
      const worth = Math.max(own + 0.5, other);
      if (!stone && worth > best.worth) best = { worth, cell: [row, column] };
    }),
  );
  return best.cell;
}

window.onload = newGame;

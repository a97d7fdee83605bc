const { load } = require("../../../clients/prunecheck.cjs");
const page = load(`${__dirname}/gomoku.js`);

const lines = require("node:readline").createInterface({ input: process.stdin });
lines.on("line", (line) => {
  const rows = line.split(" ")[0].split("/");
  page.cells = rows.map((row) => [...row].map((mark) => ".XO".indexOf(mark)));
  console.log("@prunecheck", ...page.bestCell());
});

// A board is { rows, cols, mines, click }: a Set of cells and one cell or null, numbered by rows from 0.
// This plays it only to draw it. Whether it wins is for the server to say.

export function boardOf({ rows, cols, board }) {
  const cells = [...board.replace(/\n/g, "")];
  const mines = new Set(cells.flatMap((mark, cell) => (mark === "*" ? [cell] : [])));
  return { rows, cols, mines, click: cells.indexOf("c") };
}

export function textOf({ rows, cols, mines, click }) {
  const markOf = (cell) => (cell === click ? "c" : mines.has(cell) ? "*" : ".");
  const rowOf = (_, row) => Array.from({ length: cols }, (_, col) => markOf(row * cols + col)).join("");
  return Array.from({ length: rows }, rowOf).join("\n");
}

function neighbours({ rows, cols }, cell) {
  const around = (at, size) => [at - 1, at, at + 1].filter((near) => near >= 0 && near < size);
  return around(Math.floor(cell / cols), rows)
    .flatMap((row) => around(cell % cols, cols).map((col) => row * cols + col));
}

// Maps each cell that the click opens to its number, and to the wave that reaches it.
export function play(board) {
  const opened = new Map(board.click === null ? [] : [[board.click, { wave: 0 }]]);
  for (const [cell, shown] of opened) { // a Map's loop also visits what is added during it
    const around = neighbours(board, cell);
    shown.number = around.filter((near) => board.mines.has(near)).length;
    for (const near of shown.number === 0 ? around : []) {
      if (!opened.has(near)) opened.set(near, { wave: shown.wave + 1 });
    }
  }
  return opened;
}

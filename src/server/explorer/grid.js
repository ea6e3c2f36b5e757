// Draws a board.

import { play } from "./board.js";
import { setShape } from "./cells.js";
import { byId } from "./dom.js";
import { placeOf } from "./state.js";

const grid = byId("grid");

function lookOf(board, cell, shown) {
  if (board.mines.has(cell)) return { classes: "mine", words: "mine" };
  if (board.click === null) return { classes: "", words: "covered" };
  if (!shown) return { classes: "missed", words: "still covered" };
  if (cell === board.click) return { classes: "open click", words: `the click, ${shown.number}` };
  return { classes: `open n${shown.number}`, words: shown.number };
}

// A wide board scrolls sideways on a narrow screen.
function scrollTo(cell) {
  const stage = grid.parentElement;
  const from = cell.offsetLeft - stage.scrollLeft;
  if (from < 0 || from > stage.clientWidth) stage.scrollLeft = cell.offsetLeft - stage.clientWidth / 2;
}

// With no board, the grid is hidden but keeps its room.
export function drawGrid(board, isAnimated) {
  grid.className = board ? "" : "absent";
  if (!board) return;
  const opened = play(board);
  const waves = 1 + Math.max(0, ...[...opened.values()].map((shown) => shown.wave));
  setShape(grid, board).forEach((button, cell) => {
    const shown = opened.get(cell);
    const { classes, words } = lookOf(board, cell, shown);
    const [row, col] = placeOf(cell, board.cols);
    button.className = `cell ${classes}`;
    button.textContent = shown?.number || "";
    button.setAttribute("aria-label", `Row ${row}, column ${col}: ${words}`);
    button.style.setProperty("--delay", `${(shown ? shown.wave : waves) * Math.min(70, 900 / waves)}ms`);
  });
  if (!isAnimated) return;
  scrollTo(grid.children[board.click]); // this lays the page out, so that the animation starts anew
  grid.className = "opening";
}

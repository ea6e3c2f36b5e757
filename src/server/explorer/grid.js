// Draws a board.

import { play } from "./board.js";
import { setShape, stopOf } from "./cells.js";
import { byId } from "./dom.js";
import { placeOf } from "./state.js";

const STEP_MS = 80;
const MAX_STEPS = 8; // each paints the board again

const grid = byId("grid");
let timers = [];
let lastClick = null;

function lookOf(board, cell, shown) {
  if (board.mines.has(cell)) return { classes: "mine", words: "mine" };
  if (board.click === null) return { classes: "", words: "covered" };
  if (!shown) return { classes: "missed", words: "still covered" };
  if (cell === board.click) return { classes: "open click", words: `the click, ${shown.number}` };
  return { classes: `open n${shown.number}`, words: shown.number };
}

// Scrolls a wide board sideways to a new click, such as that of a link. A press on the board never scrolls it.
function scrollToClick(click) {
  const [stage, cell] = [grid.parentElement, grid.children[click]];
  const isNew = click !== null && click !== lastClick && cell !== stopOf(grid);
  lastClick = click;
  if (!isNew) return;
  const from = cell.offsetLeft - stage.scrollLeft;
  if (from < 0 || from > stage.clientWidth) stage.scrollLeft = cell.offsetLeft - stage.clientWidth / 2;
}

// Uncovers the cells wave by wave, and the mines last. A CSS animation for each cell would freeze a large board.
function animate(cells, opened) {
  const lastWave = 1 + Math.max(...[...opened.values()].map((shown) => shown.wave));
  const steps = Array.from({ length: Math.min(lastWave, MAX_STEPS) + 1 }, () => []);
  cells.forEach((button, cell) => {
    const step = Math.ceil((opened.get(cell)?.wave ?? lastWave) * (steps.length - 1) / lastWave);
    steps[step].push(button);
    button.classList.toggle("unreached", step > 0);
  });
  const uncover = (buttons) => buttons.forEach((button) => button.classList.remove("unreached"));
  timers = steps.map((buttons, step) => setTimeout(uncover, step * STEP_MS, buttons));
}

// With no board, the grid is hidden but keeps its room.
export function drawGrid(board, isAnimated) {
  timers.forEach(clearTimeout);
  grid.className = board ? "" : "absent";
  if (!board) return;
  const opened = play(board);
  const cells = setShape(grid, board);
  cells.forEach((button, cell) => {
    const shown = opened.get(cell);
    const { classes, words } = lookOf(board, cell, shown);
    const [row, col] = placeOf(cell, board.cols);
    button.className = `cell ${classes}`;
    button.textContent = shown?.number || "";
    button.setAttribute("aria-label", `Row ${row}, column ${col}: ${words}`);
  });
  if (isAnimated) animate(cells, opened);
  scrollToClick(board.click);
}

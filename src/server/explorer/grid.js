// Draws a board as buttons. Only one is a stop for Tab, and the arrow keys move among them.

import { play } from "./board.js";
import { byId, html } from "./dom.js";
import { clickOf } from "./state.js";

const grid = byId("grid");
let drawn = { rows: 1, cols: 1, picture: "" };
let current = 0; // the cell that is the stop

function lookOf(board, cell, shown) {
  if (board.mines.has(cell)) return { classes: "mine", words: "mine" };
  if (board.click === null) return { classes: "", words: "covered" };
  if (!shown) return { classes: "missed", words: "still covered" };
  if (cell === board.click) return { classes: "open click", words: `the click, ${shown.number}` };
  return { classes: `open n${shown.number}`, words: shown.number };
}

function moveTo(cell, takesFocus) {
  if (grid.children[current]) grid.children[current].tabIndex = -1;
  current = Math.min(cell, grid.children.length - 1);
  grid.children[current].tabIndex = 0;
  if (takesFocus) grid.children[current].focus();
}

export const focusGrid = () => moveTo(current, true);

// A wide board scrolls sideways on a narrow screen.
function scrollTo(cell) {
  const stage = grid.parentElement;
  const from = cell.offsetLeft - stage.scrollLeft;
  if (from < 0 || from > stage.clientWidth) stage.scrollLeft = cell.offsetLeft - stage.clientWidth / 2;
}

export function drawGrid(board, isAnimated) {
  const picture = JSON.stringify([board.rows, board.cols, board.click, [...board.mines]]);
  if (picture === drawn.picture) return;
  drawn = { rows: board.rows, cols: board.cols, picture };

  const opened = play(board);
  const waves = 1 + Math.max(0, ...[...opened.values()].map((shown) => shown.wave));
  const cells = Array.from({ length: board.rows * board.cols }, (_, cell) => {
    const shown = opened.get(cell);
    const { classes, words } = lookOf(board, cell, shown);
    const [row, col] = clickOf(cell, board.cols);
    return html("button", {
      class: `cell ${classes}`,
      tabindex: -1,
      "aria-label": `Row ${row}, column ${col}: ${words}`,
      "--delay": `${(shown ? shown.wave : waves) * Math.min(70, 900 / waves)}ms`,
    }, (shown && shown.number) || "");
  });
  const hadFocus = grid.contains(document.activeElement);
  grid.style.setProperty("--rows", board.rows);
  grid.style.setProperty("--cols", board.cols);
  grid.classList.toggle("opening", isAnimated);
  grid.replaceChildren(...cells);
  moveTo(current, hadFocus);
  if (isAnimated) scrollTo(cells[board.click]);
}

export function listenToGrid(onPress) {
  grid.onclick = (event) => {
    const cell = [...grid.children].indexOf(event.target);
    if (cell < 0) return;
    moveTo(cell, false);
    onPress(cell);
  };
  grid.onkeydown = (event) => {
    const { rows, cols } = drawn;
    const col = current % cols;
    const to = {
      ArrowLeft: current - (col > 0 ? 1 : 0),
      ArrowRight: current + (col < cols - 1 ? 1 : 0),
      ArrowUp: current - cols,
      ArrowDown: current + cols,
      Home: current - col,
      End: current - col + cols - 1,
    }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (to >= 0 && to < rows * cols) moveTo(to, true);
  };
}

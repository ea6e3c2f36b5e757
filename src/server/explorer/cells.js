// A grid of buttons, for the board and the map. Only one is a stop for Tab, and the arrow keys move among them.

import { html } from "./dom.js";

export const stopOf = (grid) => grid.querySelector("[tabindex='0']");

// For a button that is about to go, so that the keyboard's focus is not lost with it.
export const focusGrid = (grid) => stopOf(grid)?.focus({ preventScroll: true });

// Returns the buttons. It reuses those that the grid has, so that neither the focus nor a press under way is lost.
export function setShape(grid, { rows, cols }) {
  grid.style.setProperty("--rows", rows);
  grid.style.setProperty("--cols", cols);
  const cells = [...grid.children];
  for (const extra of cells.splice(rows * cols)) extra.remove();
  while (cells.length < rows * cols) cells.push(grid.appendChild(html("button", { tabindex: -1 })));
  if (!stopOf(grid)) cells[0].tabIndex = 0;
  return cells;
}

export function listenToCells(grid, onPress) {
  const cellAt = (target) => [...grid.children].indexOf(target.closest("button"));
  const moveTo = (cell, options) => {
    stopOf(grid).tabIndex = -1;
    grid.children[cell].tabIndex = 0;
    grid.children[cell].focus(options); // WebKit does not focus a button that is clicked
  };
  grid.onclick = (event) => {
    const cell = cellAt(event.target);
    if (cell < 0) return;
    moveTo(cell, { preventScroll: true });
    onPress?.(cell);
  };
  grid.onkeydown = (event) => {
    const cols = Number(grid.style.getPropertyValue("--cols"));
    const from = cellAt(event.target);
    const col = from % cols;
    const to = {
      ArrowLeft: from - (col > 0 ? 1 : 0),
      ArrowRight: from + (col < cols - 1 ? 1 : 0),
      ArrowUp: from - cols,
      ArrowDown: from + cols,
      Home: from - col,
      End: from - col + cols - 1,
    }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (to >= 0 && to < grid.children.length) moveTo(to);
  };
}

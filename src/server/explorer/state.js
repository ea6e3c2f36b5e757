// All that the page shows follows from the state. It holds what the user gave, even where that does not fit the board,
// so that one change never alters another choice. A place is [row, column], counting from 1.
//
//   rows, cols, mines   each a number, or the text that was given if that is no whole number
//   mode        "show", or "try" for "Try it yourself"
//   clicks      for each mode, a place or null
//   seed        of the random board
//   fromTable   whether to show the table's own board instead
//   placed      the places of the user's own mines
//   rule        the first-click rule of the map
//   tool        what pressing a cell does in "try": "mine" or "click"
//   isRefused   whether the last change tried to put a mine and the click on one cell
//   linkFaults  a sentence for each other parameter of the link that cannot be used, until the next change
//
// The URL holds all but the last three.

import { caseOf, urlOf } from "./api.js";
import { either } from "./dom.js";

const MAX_SIDE = 50;
const NOUNS = { rows: "Rows", cols: "Columns", mines: "Mines" };
const DEFAULTS = { rows: 9, cols: 9, mines: 10 };

const isSide = (value) => Number.isInteger(value) && value >= 1 && value <= MAX_SIDE;

// Drops the separators of thousands, as in "1,000" and "1 000".
const ungrouped = (text) => String(text).replace(/[,\s](?=\d{3}\b)/g, "");

export const numberOf = (text) => (/^ *\d{1,9} *$/.test(ungrouped(text)) ? Number(ungrouped(text)) : text);

export function rangeOf(state, name) {
  if (name !== "mines") return [1, MAX_SIDE];
  return [0, (hasShape(state) ? state.rows * state.cols : MAX_SIDE * MAX_SIDE) - 1];
}

// Why that number is out of its range, or else "".
export function complaint(state, name) {
  const [least, most] = rangeOf(state, name);
  if (Number.isInteger(state[name]) && state[name] >= least && state[name] <= most) return "";
  const where = name === "mines" && hasShape(state) ? ` on ${state.rows}×${state.cols}` : "";
  return `${NOUNS[name]} must be a whole number from ${least} to ${most}${where}.`;
}

export const complaints = (state) => Object.keys(NOUNS).map((name) => complaint(state, name)).filter(Boolean);
export const hasShape = (state) => isSide(state.rows) && isSide(state.cols);
export const hasCase = (state) => complaints(state).length === 0;

export function nearestCase(state) {
  const nearest = caseOf(state);
  for (const name of Object.keys(NOUNS)) {
    const [least, most] = rangeOf(nearest, name);
    const given = Math.round(parseFloat(ungrouped(state[name])));
    nearest[name] = Math.min(Math.max(Number.isNaN(given) ? DEFAULTS[name] : given, least), most);
  }
  return nearest;
}

export const cellOf = ([row, col], cols) => (row - 1) * cols + col - 1;
export const placeOf = (cell, cols) => [Math.floor(cell / cols) + 1, cell % cols + 1];
export const isSame = (place, other) => String(place) === String(other);
export const isOn = ({ rows, cols }, [row, col]) => row <= rows && col <= cols;

// The changes that set the click of the present mode.
export const withClick = (state, place) => ({ clicks: { ...state.clicks, [state.mode]: place } });

// In a URL, the placed mines are a hexadecimal number with a bit for each cell. Its rows have `cols` cells, unless
// a `width` is given.
function pack(placed, cols) {
  const width = Math.max(isSide(cols) ? cols : 1, ...placed.map(([, col]) => col));
  const bits = placed.reduce((sum, place) => sum | (1n << BigInt(cellOf(place, width))), 0n);
  return { placed: bits.toString(16), ...(width !== cols && { width }) };
}

function unpack(hex, width) {
  if (!isSide(width)) return [];
  return [...BigInt(`0x${hex}`).toString(2)].reverse()
    .flatMap((bit, cell) => (bit === "1" ? [placeOf(cell, width)] : []));
}

const otherMode = (mode) => (mode === "try" ? "show" : "try");

const oneOf = (...words) => [either(words), (text) => words.includes(text)];
const PLACE = ["a row and a column, such as 2,3", (text) => /^[1-9]\d{0,8},[1-9]\d{0,8}$/.test(text)];

// What each parameter must be, in words and as a test. The size and the mines have `complaint` instead.
const PARAMETERS = {
  mode: oneOf("show", "try"),
  board: oneOf("table"),
  rule: oneOf("safe", "zero", "move"),
  click: PLACE,
  other_click: PLACE,
  seed: ["a whole number below 2⁶⁴", (text) => /^\d+$/.test(text) && BigInt(text) < 2n ** 64n],
  placed: ["a hexadecimal number", (text) => /^[0-9a-f]+$/i.test(text)],
  width: [`a whole number from 1 to ${MAX_SIDE}`, (text) => isSide(numberOf(text))],
};

export function stateOf(search) {
  const given = Object.fromEntries(new URLSearchParams(search));
  const linkFaults = [];
  for (const [name, [words, isValid]] of Object.entries(PARAMETERS)) {
    if (!(name in given) || isValid(given[name])) continue;
    linkFaults.push(`The link’s “${name}” must be ${words}.`);
    delete given[name];
  }
  const place = (text) => text?.split(",").map(Number) ?? null;
  const shape = { rows: numberOf(given.rows ?? DEFAULTS.rows), cols: numberOf(given.cols ?? DEFAULTS.cols) };
  const mode = given.mode ?? "show";
  const clicks = { [mode]: place(given.click), [otherMode(mode)]: place(given.other_click) };
  const placed = unpack(given.placed ?? "0", numberOf(given.width ?? shape.cols));
  if (placed.some((mine) => isSame(mine, clicks.try))) linkFaults.push("The link puts a mine under the click.");
  return {
    ...shape,
    mines: numberOf(given.mines ?? Math.min(DEFAULTS.mines, rangeOf(shape, "mines")[1])),
    mode,
    clicks,
    seed: given.seed ?? 1,
    fromTable: given.board === "table",
    placed: placed.filter((mine) => !isSame(mine, clicks.try)),
    rule: given.rule ?? "safe",
    linkFaults,
  };
}

export function searchOf(state) {
  const { mode, clicks } = state;
  return urlOf("", {
    ...caseOf(state),
    ...(mode !== "show" && { mode }),
    ...(state.placed.length > 0 && pack(state.placed, state.cols)),
    ...(clicks[mode] && { click: clicks[mode] }),
    ...(clicks[otherMode(mode)] && { other_click: clicks[otherMode(mode)] }),
    ...(clicks.show && { seed: state.seed }),
    ...(state.fromTable && { board: "table" }),
    ...(state.rule !== "safe" && { rule: state.rule }),
  });
}

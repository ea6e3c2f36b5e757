// The board and the words beneath it, and the marks on the slider of mines.

import { caseOf, get, post, tableHas } from "./api.js";
import { boardOf, textOf } from "./board.js";
import { byId, counted, html } from "./dom.js";
import { drawGrid, focusGrid } from "./grid.js";
import { cellOf } from "./state.js";

function show(board, tone, headline, ...details) {
  byId("invitation").hidden = tone !== "inviting";
  drawGrid(board, tone === "good");
  byId("status").replaceChildren(html("p", { class: `headline ${tone}` }, headline),
    ...details.map((detail) => html("p", {}, ...[detail].flat())));
}

const covered = ({ rows, cols }) => ({ rows, cols, mines: new Set(), click: null });

// The nearest mine count that works, going by `step`. This ends, since the first and the last always work.
async function nearest(question, step, signal) {
  const next = { ...question, mines: question.mines + step };
  return (await get("solve", next, signal)).solvable ? next.mines : nearest(next, step, signal);
}

// The button is about to go, so it hands the keyboard to the board.
function offer(label, changes, change) {
  const accept = () => {
    focusGrid();
    change(changes);
  };
  return html("button", { onclick: accept }, label);
}

// The question's click, or its lack of one, goes with each offer.
async function offers(question, signal, change) {
  const counts = await Promise.all([-1, 1].map((step) => nearest(question, step, signal)));
  return counts.map((mines) => offer(counted(mines, "mine"), { mines, click: question.click || null }, change));
}

const safeCells = (state) => state.rows * state.cols - state.mines;

function whyNoClickWins(state) {
  if (safeCells(state) < 4) return "A click opens just 1 cell, or else at least the 4 of a corner.";
  if (state.rows === 2 || state.cols === 2) return "On a board 2 cells thick, a click opens 1 cell or an even number.";
  return "A click opens 1, 4, 6, or 8 and more cells, but never 5 or 7.";
}

async function showImpossible(state, signal, change) {
  const buttons = await offers(caseOf(state), signal, change);
  show(covered(state), "bad", `Impossible with ${counted(state.mines, "mine")}`,
    `That leaves ${safeCells(state)} safe cells. ${whyNoClickWins(state)} These are the nearest that work:`, buttons);
}

async function showImpossibleClick(state, signal, change) {
  const buttons = await offers({ ...caseOf(state), click: state.click }, signal, change);
  show(covered(state), "bad", `Impossible from row ${state.click[0]}, column ${state.click[1]}`,
    `No click there opens exactly ${safeCells(state)} cells, which is how many are safe.`,
    [offer("Click the corner", { click: [1, 1] }, change), " or stay with ", ...buttons]);
}

async function showOurBoard(state, signal, change) {
  const isInTable = await tableHas(state, signal);
  const verdict = await get(isInTable ? "lookup" : "solve", caseOf(state), signal);
  byId("from-table").disabled = !isInTable;
  if (!verdict.solvable) {
    await showImpossible(state, signal, change);
  } else if (state.fromTable && isInTable) {
    show(boardOf(verdict), "good", "Won in one click", "minebase stores one like this for each size and mine count.");
  } else if (!state.click) {
    show(covered(state), "inviting", "Can one click win?", "Click any cell, and we look for a board that it wins.");
  } else {
    const sample = await get("sample", { ...caseOf(state), click: state.click, seed: state.seed }, signal);
    if (sample.solvable) show(boardOf(sample), "good", "Won in one click", "Click again for another board.");
    else await showImpossibleClick(state, signal, change);
  }
}

async function showTheirBoard(state, signal) {
  const { rows, cols, placed } = state;
  const board = { rows, cols, mines: new Set(placed), click: state.click && cellOf(state.click, cols) };
  const mines = counted(placed.length, "mine");
  if (!state.click) {
    show(board, "", `${mines} placed`, "Press cells to place mines. Then choose the click, and a judge checks it.");
    return;
  }
  const verdict = await post("judge", {}, { rows, cols, mines: placed.length, board: textOf(board) }, signal);
  if (verdict.fault === "none") show(board, "good", "Won in one click", `The judge accepts your board of ${mines}.`);
  else show(board, "bad", "Not won yet", `The judge says that ${verdict.message}.`);
}

export function refuseClickOnMine() {
  byId("status").replaceChildren(html("p", { class: "headline bad" }, "That is a mine"),
    html("p", {}, "The click must be on a safe cell."));
}

export const showBoard = (state, signal, change) =>
  (state.mode === "try" ? showTheirBoard : showOurBoard)(state, signal, change);

function describeImpossible(counts) {
  if (counts.length === 0) return ["One click can win with any number of mines."];
  const listed = counts.length > 6 ? [...counts.slice(0, 3), "…", ...counts.slice(-2)] : counts;
  return ["One click can never win with ", html("b", {}, listed.join(", ")), " mines."];
}

export async function showMarks({ rows, cols }, signal) {
  const cases = Array.from({ length: rows * cols }, (_, mines) => [rows, cols, mines]);
  const isInTable = await tableHas({ rows, cols }, signal);
  const verdicts = isInTable ? await post("lookup", { format: "verdicts" }, cases, signal) : [];
  const counts = verdicts.flatMap((isSolvable, mines) => (isSolvable ? [] : [mines]));
  byId("marks").replaceChildren(...counts.map((mines) => html("i", { "--at": mines / (cases.length - 1) })));
  byId("impossible").replaceChildren(...(isInTable ? describeImpossible(counts) : ["This shape is beyond the table."]));
}

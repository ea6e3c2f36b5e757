// The panel of the board. Its view has:
//
//   board              or null if there is no such shape
//   tone, headline     the verdict; the tone is "good", "bad" or ""
//   details            the paragraphs beneath it
//   url                the request that gives this answer, if one does
//   onAnother          what "Another board" does, if there is another

import { caseOf, get, post, tableHas, urlOf } from "./api.js";
import { boardOf, textOf } from "./board.js";
import { focusGrid } from "./cells.js";
import { byId, counted, grouped, html, randomBelow } from "./dom.js";
import { drawGrid } from "./grid.js";
import { cellOf, complaints, hasCase, hasShape, isOn, nearestCase, withClick } from "./state.js";

const CORNER = [1, 1]; // if any click can win a case, this one can
const SEEDS_TO_TRY = 24;

export const randomSeed = () => randomBelow(1e6);

function clickOf(state) {
  const click = state.clicks[state.mode];
  return click && isOn(state, click) ? click : null;
}

// The board before any answer: covered, or else the user's own.
function boardToStart(state) {
  if (!hasShape(state)) return null;
  const { rows, cols } = state;
  if (state.mode === "show") return { rows, cols, mines: new Set(), click: null };
  const mines = new Set(state.placed.filter((mine) => isOn(state, mine)).map((mine) => cellOf(mine, cols)));
  return { rows, cols, mines, click: clickOf(state) && cellOf(clickOf(state), cols) };
}

const viewOf = (state, tone, headline, ...details) => ({ board: boardToStart(state), tone, headline, details });

function offer(label, changes, change) {
  const accept = () => {
    change(changes);
    focusGrid(byId("grid"));
  };
  return html("button", { onclick: accept }, label);
}

function noSuchBoard(state, change) {
  const nearest = nearestCase(state);
  const label = hasCase(state)
    ? "Use the rest of the link"
    : `Use ${nearest.rows}×${nearest.cols} with ${counted(nearest.mines, "mine")}`;
  return viewOf(state, "bad", "No such board", [...complaints(state), ...state.linkFaults].join(" "),
    offer(label, nearest, change));
}

// The nearest mine count that works, going by `step`. This ends, since 0 mines and a full board but for
// one cell always work.
async function nearestMines(question, step, signal) {
  const next = { ...question, mines: question.mines + step };
  return (await get("solve", next, signal)).solvable ? next.mines : nearestMines(next, step, signal);
}

// Buttons for the nearest mine counts, below and above, that this click wins.
async function offerMines(state, click, signal, change) {
  const counts = await Promise.all([-1, 1].map((step) => nearestMines({ ...caseOf(state), click }, step, signal)));
  const [fewer, more] = counts.map((mines) =>
    offer(counted(mines, "mine"), { mines, ...withClick(state, click) }, change));
  return [fewer, " or ", more];
}

const safeCells = (state) => state.rows * state.cols - state.mines;

function whyNoClickWins(state) {
  if (safeCells(state) < 4) return "A click opens just 1 cell, or else at least the 4 of a corner.";
  if (state.rows === 2 || state.cols === 2) return "On a board 2 cells thick, a click opens 1 cell or an even number.";
  return "A click opens 1, 4, 6, or 8 and more cells, but never 5 or 7.";
}

async function impossibleCase(state, signal, change) {
  return viewOf(state, "bad", `Impossible with ${counted(state.mines, "mine")}`,
    `That leaves ${safeCells(state)} safe cells. ${whyNoClickWins(state)}`,
    ["A corner wins with ", ...await offerMines(state, CORNER, signal, change)]);
}

async function impossibleClick(state, click, signal, change) {
  return viewOf(state, "bad", `Impossible from row ${click[0]}, column ${click[1]}`,
    `No click there opens exactly ${safeCells(state)} cells, which is how many are safe.`,
    [offer("Click the corner", withClick(state, CORNER), change), " or keep this click with ",
      ...await offerMines(state, click, signal, change)]);
}

// Looks for a seed whose board differs from the one shown. Returns a function that shows it, or null.
async function findAnother(state, click, shown, signal, change) {
  for (let tries = 0; tries < SEEDS_TO_TRY; tries++) {
    const seed = randomSeed();
    const sample = await get("sample", { ...caseOf(state), click, seed }, signal);
    if (sample.board !== shown) return () => change({ ...withClick(state, click), seed, fromTable: false });
  }
  return null;
}

async function invitation(state, signal, change) {
  const view = viewOf(state, "", "Can one click win?", "Click a cell, and we look for a board that it wins.");
  return { ...view, onAnother: await findAnother(state, CORNER, null, signal, change) };
}

async function wonView(state, click, record, words, signal, change) {
  const onAnother = await findAnother(state, click, record.board, signal, change);
  const detail = onAnother ? words : "We found no other board that this click wins.";
  return { ...viewOf(state, "good", "Won in one click", detail), board: boardOf(record), onAnother };
}

async function tableView(state, signal, change) {
  if (!await tableHas(state, signal)) {
    return viewOf(state, "", "This shape is beyond the table",
      offer("Use random boards", { fromTable: false }, change));
  }
  const record = await get("lookup", caseOf(state), signal);
  const words = "minebase stores one like this for each size and mine count.";
  return { ...await wonView(state, CORNER, record, words, signal, change), url: urlOf("lookup", caseOf(state)) };
}

async function sampleView(state, click, signal, change) {
  const question = { ...caseOf(state), click, seed: state.seed };
  const record = await get("sample", question, signal);
  const view = record.solvable
    ? wonView(state, click, record, "This is a random one of the boards that this click wins.", signal, change)
    : impossibleClick(state, click, signal, change);
  return { ...await view, url: urlOf("sample", question) };
}

async function showView(state, signal, change) {
  if (!(await get("solve", caseOf(state), signal)).solvable) {
    return { ...await impossibleCase(state, signal, change), url: urlOf("solve", caseOf(state)) };
  }
  if (state.fromTable) return tableView(state, signal, change);
  return clickOf(state) ? sampleView(state, clickOf(state), signal, change) : invitation(state, signal, change);
}

async function tryView(state, signal) {
  const board = boardToStart(state);
  const { size } = board.mines;
  const placed = size < state.mines && hasCase(state)
    ? `${grouped(size)} of ${counted(state.mines, "mine")} placed`
    : `${counted(size, "mine")} placed`;
  if (board.click === null) {
    return viewOf(state, "", placed, state.tool === "mine"
      ? "Press cells to place mines. Then choose the click, and a judge checks it."
      : "Press the cell to click, and a judge checks the board.");
  }
  const verdict = await post("judge", {}, { ...caseOf(state), mines: size, board: textOf(board) }, signal);
  return verdict.fault === "none"
    ? viewOf(state, "good", `Won in one click, with ${placed}`, "The judge accepts your board.")
    : viewOf(state, "bad", `Not won yet, with ${placed}`, `The judge says that ${verdict.message}.`);
}

// A click or mines beyond the edge stay in the state, and come back when the board grows.
function describeOffBoard(state) {
  const mines = state.mode === "try" ? state.placed.filter((mine) => !isOn(state, mine)).length : 0;
  const hasLostClick = state.clicks[state.mode] && !clickOf(state);
  const parts = [...(hasLostClick ? ["your click"] : []), ...(mines ? [counted(mines, "mine")] : [])];
  return parts.length > 0 ? [`Beyond the edge of this board: ${parts.join(" and ")}.`] : [];
}

export const boardPanel = {
  box: byId("status"),
  dependsOn: (state) => ({ ...state, rule: null, isRefused: null }),

  blank: (state, words) => viewOf(state, "", words),

  async ask(state, signal, change) {
    const isTrying = state.mode === "try";
    const hasBoard = isTrying ? hasShape(state) : hasCase(state);
    if (!hasBoard || state.linkFaults.length > 0) return noSuchBoard(state, change);
    const view = isTrying ? await tryView(state, signal) : await showView(state, signal, change);
    return { ...view, details: [...view.details, ...describeOffBoard(state)] };
  },

  draw({ board, tone, headline, details, url = "openapi.json", onAnother = null }) {
    drawGrid(board, tone === "good");
    byId("verdict").replaceChildren(html("p", { class: `headline ${tone}` }, headline),
      ...details.map((detail) => html("p", {}, ...[detail].flat())));
    byId("api-link").href = byId("api-link").textContent = url;
    byId("another").onclick = onAnother;
    byId("another").setAttribute("aria-disabled", !onAnother); // a disabled button would lose the focus
  },
};

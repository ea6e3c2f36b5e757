// The two cards that show counts.

import { caseOf, count, publishedCounts } from "./api.js";
import { amount, curve, hasWins, heatMap, likeliest, odds } from "./charts.js";
import { byId, counted, html, note } from "./dom.js";

const MOST_COUNT_WIDTH = 16;
const MOST_HEAT_CELLS = 144;

const RULES = {
  safe: "The game never puts a mine under the first click.",
  zero: "The game puts no mine on or beside the first click, as in Windows 7.",
  move: "A mine under the first click moves to the first free cell, as in Windows XP.",
};

function describeChance(record, isPublished) {
  const which = `${amount(record.layouts)} ways to place ${counted(record.mines, "mine")}`;
  return [
    html("p", { class: "odds" }, hasWins(record) ? odds(record) : "Zero"),
    html("p", {}, "is the chance that a random layout can be won in one click."),
    note(`That is ${amount(record.wins)} of the ${which}${isPublished ? ", by the published counts" : ""}.`),
  ];
}

function describeNoCount({ rows, cols, mines }) {
  const why = Math.min(rows, cols) > MOST_COUNT_WIDTH
    ? [`Counting needs a side of at most ${MOST_COUNT_WIDTH} cells, since the work nearly triples with each.`]
    : ["It would take this server too long. This command computes it: ",
      html("code", {}, `minebase count ${rows} ${cols} ${mines}`)];
  return [html("p", { class: "odds" }, "No count"), note(...why)];
}

export async function showChance(state, signal, change) {
  byId("chance-text").replaceChildren(html("p", { class: "odds" }, "Counting…"));
  byId("curve").replaceChildren();
  const published = await publishedCounts(state, signal);
  const records = published.length > 0 ? published : await count({ ...caseOf(state), mines: "all" }, signal) || [];
  const record = records[state.mines] || await count(caseOf(state), signal);
  byId("chance-text").replaceChildren(
    ...(record ? describeChance(record, published.includes(record)) : describeNoCount(state)));
  if (records.length === 0) return;
  byId("curve").append(curve(records, state.mines, (mines) => change({ mines })),
    note("The same for other numbers of mines.", records.every(hasWins) ? "" : " Red marks are impossible."));
}

function describeClicks(records) {
  if (!records) return [note("This case would take the server too long. Try a smaller board, or fewer mines.")];
  if (!records.some(hasWins)) return [note("No first click wins under this rule.")];
  const best = likeliest(records);
  return [
    heatMap(records),
    html("p", {}, `Best: row ${best.click_row}, column ${best.click_col}, which wins `, html("b", {}, odds(best)), "."),
    note("Each cell shows how many games it takes to win one. The best are outlined."),
  ];
}

export async function showHeat(state, signal, change) {
  byId("rule-text").textContent = RULES[state.rule];
  if (state.rows * state.cols > MOST_HEAT_CELLS) {
    byId("heat").replaceChildren(html("p", {}, "This board is too large for a map of every click."),
      html("button", { onclick: () => change({ rows: 9, cols: 9, mines: 10 }) }, "See it for Beginner"));
    return;
  }
  byId("heat").replaceChildren(note("Counting…"));
  const records = await count({ ...caseOf(state), click: "all", first_click: state.rule }, signal);
  byId("heat").replaceChildren(...describeClicks(records));
}

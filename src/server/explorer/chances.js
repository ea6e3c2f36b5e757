// The panels about a case's chances. A view gives the children of some elements, by their ids.

import { caseOf, count, get, post, tableHas } from "./api.js";
import { amount, curve, hasWins, heatMap, isLikelier, likeliest, odds } from "./charts.js";
import { byId, counted, either, html, note } from "./dom.js";
import { complaints, hasCase, hasShape } from "./state.js";

const MAX_COUNT_WIDTH = 16;
const GIGABYTE_WIDTH = 15;

const RULES = {
  safe: "The game never puts a mine under the first click.",
  zero: "The game puts no mine on or beside the first click, as in Windows 7.",
  move: "A mine under the first click moves to the first free cell, as in Windows XP.",
};
const NO_ROOM = "This rule leaves no room for so many mines.";

function draw(view) {
  for (const [id, children] of Object.entries(view)) byId(id).replaceChildren(...children);
}

const isSolvable = async (state, signal) => (await get("solve", caseOf(state), signal)).solvable;

// With no mines, or one safe cell, every layout can be won. That needs no count, whatever the size.
const isAlwaysWon = ({ rows, cols, mines }) => mines === 0 || mines === rows * cols - 1;

// Each word has an element, so that a line breaks only at a space, and never at a hyphen.
const code = (command) =>
  html("code", {}, ...command.split(/( )/).map((part) => (part === " " ? part : html("span", {}, part))));

function describeTime(seconds) {
  if (seconds <= 60) return "up to a minute";
  const [unit, length] = seconds < 7200 ? ["minute", 60] : ["hour", 3600];
  return `about ${counted(Math.round(seconds / length), unit)}`;
}

function describeRefusal(state, what, { command, seconds }, options = "") {
  if (!command) {
    return note(`${what} needs a side of at most ${MAX_COUNT_WIDTH} cells, since the work nearly triples with each.`);
  }
  const time = describeTime(seconds);
  const memory = Math.min(state.rows, state.cols) >= GIGABYTE_WIDTH ? ", and gigabytes of memory" : "";
  return note(`${what} is too costly for the server. This command takes ${time} on one thread${memory}: `,
    code(command + options));
}

function describeImpossible(counts) {
  if (counts.length === 0) return ["One click can win with any number of mines."];
  const listed = counts.length > 6 ? [...counts.slice(0, 3), "…", ...counts.slice(-2)] : counts;
  return ["One click can never win with ", html("b", {}, either(listed)), " mines."];
}

// The marks on the slider of mines.
export const marksPanel = {
  draw,
  box: byId("impossible"),
  dependsOn: ({ rows, cols }) => [rows, cols],
  blank: (state, words) => ({ marks: [], impossible: [words] }),

  async ask(state, signal) {
    if (!hasShape(state)) return this.blank(state, "");
    if (!await tableHas(state, signal)) return this.blank(state, "Impossible numbers are not marked for this shape.");
    const cases = Array.from({ length: state.rows * state.cols }, (_, mines) => [state.rows, state.cols, mines]);
    const verdicts = await post("lookup", { format: "verdicts" }, cases, signal);
    const counts = verdicts.flatMap((verdict, mines) => (verdict ? [] : [mines]));
    return {
      marks: counts.map((mines) => html("i", { "--at": mines / (cases.length - 1) })),
      impossible: describeImpossible(counts),
    };
  },
};

const oddsView = (headline, ...details) => ({ "chance-text": [html("p", { class: "odds" }, headline), ...details] });

export const oddsPanel = {
  draw,
  box: byId("chance-text"),
  dependsOn: caseOf,
  blank: (state, words) => oddsView(words),

  async ask(state, signal) {
    if (!hasCase(state)) return oddsView("No such board", note(complaints(state).join(" ")));
    const mines = counted(state.mines, "mine");
    if (isAlwaysWon(state)) return oddsView("Always", html("p", {}, `With ${mines}, a click on any safe cell wins.`));
    const record = await count(caseOf(state), signal);
    if (record.refusal ? !await isSolvable(state, signal) : !hasWins(record)) {
      return oddsView("Zero", html("p", {}, `No way to place ${mines} can be won in one click.`));
    }
    if (record.refusal) {
      return oddsView("Above zero", html("p", {}, `Some layouts of ${mines} can be won in one click.`),
        describeRefusal(state, "Counting them", record.refusal));
    }
    return oddsView(odds(record),
      html("p", {}, `is the chance that a random layout of ${mines} can be won in one click, `,
        "if you knew where to click."),
      note(`That is ${amount(record.wins)} out of ${amount(record.layouts)}. `,
        "Every layout counts here, with no rule that protects the first click."));
  },
};

// The server computes one count at a time, so the panels ask in the order of cost: the odds, the curve, the map.
export const curvePanel = {
  draw,
  box: byId("curve"),
  after: oddsPanel,
  dependsOn: caseOf,
  blank: (state, words) => ({ curve: [note(words)] }),

  async ask(state, signal, change) {
    if (!hasCase(state) || Math.min(state.rows, state.cols) > MAX_COUNT_WIDTH) return { curve: [] };
    const records = await count({ ...caseOf(state), mines: "all" }, signal);
    if (records.refusal) {
      const options = " --format svg -o curve.svg";
      return { curve: [describeRefusal(state, "A curve over every number of mines", records.refusal, options)] };
    }
    const marks = records.every(hasWins) ? "" : " Red marks are impossible.";
    return {
      curve: [curve(records, state.mines, (mines) => change({ mines })),
        note(`How the chance changes with the number of mines.${marks}`)],
    };
  },
};

function describeBest(records) {
  const best = likeliest(records);
  const place = `row ${best[0].click_row}, column ${best[0].click_col}`;
  const which = best.length > 1 ? `the ${best.length} outlined cells, such as ${place}. Each` : `${place}. It`;
  const mines = counted(best[0].mines, "mine");
  return html("p", {}, `Best with ${mines}: ${which} wins `, html("b", {}, odds(best[0])), ".");
}

const mapView = (state, best, ...heat) => ({ "rule-text": [RULES[state.rule]], best: [best], heat });

export const mapPanel = {
  draw,
  box: byId("heat"),
  after: curvePanel,
  dependsOn: (state) => [caseOf(state), state.rule],
  blank: (state, words) => mapView(state, html("p", {}, words)),

  async ask(state, signal) {
    if (!hasCase(state)) return this.blank(state, complaints(state).join(" "));
    if (!await isSolvable(state, signal)) {
      return this.blank(state, `No first click wins with ${counted(state.mines, "mine")}.`);
    }
    if (isAlwaysWon(state)) {
      return this.blank(state, state.rule === "zero" && state.mines > 0 ? NO_ROOM : "Every first click wins.");
    }
    const records = await count({ ...caseOf(state), click: "all", first_click: state.rule }, signal);
    if (records.refusal) {
      const options = " --format svg -o map.svg";
      return mapView(state, describeRefusal(state, "A map of every click", records.refusal, options));
    }
    if (!records.some(hasWins)) return this.blank(state, NO_ROOM);
    const anyClick = await count(caseOf(state), signal);
    const why = !anyClick.refusal && isLikelier(likeliest(records)[0], anyClick)
      ? `The best cell beats ${odds(anyClick)}, because the rule keeps mines away from the click.`
      : "These odds are for a player who cannot see the mines, and so does not know where to click.";
    return mapView(state, describeBest(records), ...heatMap(state, records),
      note("A bluer cell is a better first click. Its number is how many games it takes, on average, to win one in ",
        `one click. ${why}`));
  },
};

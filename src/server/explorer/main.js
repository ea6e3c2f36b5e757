// Joins the controls, the URL and the panels to the state.

import { caseOf, urlOf } from "./api.js";
import { showChance, showHeat } from "./chances.js";
import { all, byId, counted } from "./dom.js";
import { listenToGrid } from "./grid.js";
import { refuseClickOnMine, showBoard, showMarks } from "./play.js";
import { clickOf, searchOf, settled, stateOf } from "./state.js";

let state = stateOf(location.search);

// A panel is shown again when what it depends on changes, and its earlier requests are then aborted.
const boardPanel = { show: showBoard, dependsOn: (s) => ({ ...s, rule: null }) };
const panels = [
  boardPanel,
  { show: showMarks, dependsOn: (s) => [s.rows, s.cols] },
  { show: showChance, dependsOn: caseOf },
  { show: showHeat, dependsOn: (s) => [caseOf(s), s.rule] },
];

function refresh(panel, shown) {
  const subject = JSON.stringify(panel.dependsOn(shown));
  if (subject === panel.subject) return;
  if (panel.requests) panel.requests.abort();
  const requests = new AbortController();
  Object.assign(panel, { subject, requests });
  panel.show(shown, requests.signal, change).catch((error) => {
    if (requests.signal.aborted) return;
    panel.subject = null;
    byId("problem-text").textContent = error.message;
    byId("problem").hidden = false;
  });
}

function render(shown) {
  for (const input of all(".number input")) {
    if (input.name === "mines") input.max = shown.rows * shown.cols - 1;
    input.value = shown[input.name];
  }
  for (const radio of all("[name=mode], [name=rule]")) radio.checked = radio.value === shown[radio.name];
  for (const preset of all("#presets button")) {
    preset.setAttribute("aria-pressed", preset.dataset.case === `${shown.rows},${shown.cols},${shown.mines}`);
  }
  byId("from-table").checked = shown.fromTable;
  byId("scatter").textContent = `Scatter ${counted(shown.mines, "mine")}`;
  byId("show-tools").hidden = shown.mode !== "show";
  byId("try-tools").hidden = shown.mode !== "try";
  byId("api-link").href = byId("api-link").textContent = urlOf("solve", caseOf(shown));
  byId("problem").hidden = true;
  for (const panel of panels) refresh(panel, shown);
}

// The cells of one shape mean nothing on another.
function changed(changes) {
  const next = settled({ ...state, ...changes });
  const isSameShape = next.rows === state.rows && next.cols === state.cols;
  return isSameShape ? next : { ...next, click: null, placed: [] };
}

function change(changes) {
  const before = searchOf(state);
  state = changed(changes);
  if (searchOf(state) !== before) history.pushState(null, "", searchOf(state));
  render(state);
}

const randomBelow = (limit) => Math.floor(Math.random() * limit);

const deal = (click) => change({ click, seed: randomBelow(1e6), fromTable: false });

const tool = (name) => document.querySelector(`[name=tool][value=${name}]`);

function toggleMine(cell, click) {
  if (state.placed.includes(cell)) change({ placed: state.placed.filter((other) => other !== cell) });
  else change({ placed: [...state.placed, cell], click: String(click) === String(state.click) ? null : state.click });
}

function chooseClick(cell, click) {
  boardPanel.subject = null; // so that the next press replaces a refusal
  if (state.placed.includes(cell)) refuseClickOnMine();
  else change({ click });
}

function press(cell) {
  const click = clickOf(cell, state.cols);
  if (state.mode === "show") deal(click);
  else if (tool("mine").checked) toggleMine(cell, click);
  else chooseClick(cell, click);
}

function clear() {
  tool("mine").checked = true;
  change({ click: null, placed: [] });
}

function scatter() {
  const free = [...Array(state.rows * state.cols).keys()];
  const takeOne = () => free.splice(randomBelow(free.length), 1)[0];
  change({ click: null, placed: Array.from({ length: state.mines }, takeOne) });
}

// A slider shows each value that it is dragged past, but only where it is dropped goes into the history.
for (const input of all(".number input")) {
  const typed = () => (input.value === "" ? {} : { [input.name]: input.valueAsNumber });
  if (input.type === "range") input.oninput = () => render(changed(typed()));
  input.onchange = () => change(typed());
}
for (const preset of all("#presets button")) {
  const [rows, cols, mines] = preset.dataset.case.split(",").map(Number);
  preset.onclick = () => change({ rows, cols, mines });
}
for (const radio of all("[name=mode]")) radio.onchange = () => change({ mode: radio.value, click: null });
for (const radio of all("[name=rule]")) radio.onchange = () => change({ rule: radio.value });
byId("from-table").onchange = (event) => change({ fromTable: event.target.checked });
byId("another").onclick = () => deal(state.click || [1, 1]); // a corner wins if any cell does
byId("scatter").onclick = scatter;
byId("clear").onclick = clear;
byId("retry").onclick = () => render(state);
listenToGrid(press);
window.onpopstate = () => {
  state = stateOf(location.search);
  render(state);
};
render(state);

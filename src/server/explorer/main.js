// Joins the controls, the URL and the panels to the state.

import { holdStill } from "./anchor.js";
import { curvePanel, mapPanel, marksPanel, oddsPanel } from "./chances.js";
import { focusGrid, listenToCells } from "./cells.js";
import { all, byId, counted, randomBelow } from "./dom.js";
import { arriveAt, endRun, remember } from "./history.js";
import { refresh } from "./panels.js";
import { boardPanel, randomSeed } from "./play.js";
import { complaint, hasCase, isSame, numberOf, placeOf, rangeOf, searchOf, stateOf, withClick } from "./state.js";

const panels = [boardPanel, marksPanel, oddsPanel, curvePanel, mapPanel];
let state = { tool: "mine" };

function renderNumber(name) {
  const [field, slider] = all(`[name=${name}]`);
  if (numberOf(field.value) !== state[name]) field.value = state[name];
  field.setAttribute("aria-invalid", Boolean(complaint(state, name)));
  byId(`${name}-range`).textContent = complaint(state, name);
  [slider.min, slider.max] = rangeOf(state, name);
  if (Number.isInteger(state[name])) slider.value = state[name];
}

function render() {
  ["rows", "cols", "mines"].forEach(renderNumber);
  for (const radio of all("[type=radio]")) radio.checked = radio.value === state[radio.name];
  for (const preset of all("#presets button")) {
    preset.setAttribute("aria-pressed", preset.dataset.case === `${state.rows},${state.cols},${state.mines}`);
  }
  byId("from-table").checked = state.fromTable;
  byId("scatter").disabled = !hasCase(state);
  byId("scatter").textContent = hasCase(state) ? `Scatter ${counted(state.mines, "mine")}` : "Scatter";
  byId("show-tools").hidden = state.mode !== "show";
  byId("try-tools").hidden = state.mode !== "try";
  byId("refusal").hidden = !state.isRefused;
  refresh(panels, state, change);
}

function change(changes, run) {
  state = { ...state, isRefused: false, linkFaults: [], ...changes };
  remember(searchOf(state), run);
  holdStill(render);
}

function followUrl() {
  state = { ...stateOf(location.search), tool: state.tool };
  arriveAt(state.linkFaults.length > 0 ? location.search : searchOf(state)); // so that any change mends a bad link
  render();
}

function toggleMine(place) {
  const others = state.placed.filter((mine) => !isSame(mine, place));
  if (isSame(place, state.clicks.try)) change({ isRefused: true });
  else change({ placed: others.length < state.placed.length ? others : [...others, place] });
}

function chooseClick(place) {
  if (state.placed.some((mine) => isSame(mine, place))) change({ isRefused: true });
  else change(withClick(state, place));
}

function press(cell) {
  const place = placeOf(cell, state.cols);
  if (state.mode === "show") change({ ...withClick(state, place), seed: randomSeed(), fromTable: false });
  else if (state.tool === "mine") toggleMine(place);
  else chooseClick(place);
}

function scatter() {
  const free = Array.from({ length: state.rows * state.cols }, (_, cell) => placeOf(cell, state.cols))
    .filter((place) => !isSame(place, state.clicks.try));
  change({ placed: Array.from({ length: state.mines }, () => free.splice(randomBelow(free.length), 1)[0]) });
}

// A number takes effect as it is typed, so the board never changes under a click that leaves the field.
for (const input of all(".number input")) {
  input.oninput = () => change({ [input.name]: numberOf(input.value) }, input);
  input.onblur = endRun;
}
for (const preset of all("#presets button")) {
  const [rows, cols, mines] = preset.dataset.case.split(",").map(Number);
  preset.onclick = () => change({ rows, cols, mines });
}
for (const radio of all("[type=radio]")) radio.onchange = () => change({ [radio.name]: radio.value });
byId("from-table").onchange = (event) => change({ fromTable: event.target.checked });
byId("scatter").onclick = scatter;
byId("clear").onclick = () => change({ ...withClick(state, null), placed: [], tool: "mine" });
byId("retry").onclick = () => {
  holdStill(render);
  focusGrid(byId("grid"));
};
listenToCells(byId("grid"), press);
window.onpopstate = followUrl;
followUrl();

// Counts as words and pictures. A count is decimal text, since it may be too large for a number.

import { listenToCells, setShape } from "./cells.js";
import { grouped, html, svg } from "./dom.js";

const log10 = (digits) => Math.log10(Number(`0.${digits.slice(0, 17)}`)) + digits.length;

export const hasWins = (record) => record.wins !== "0";

// The chance is 1 in 10 to this power.
const rarity = (record) => log10(record.layouts) - log10(record.wins);

const superscript = (number) => [...String(number)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");

function scientific(power, decimals = 2) {
  const [digits, carry] = (10 ** (power % 1)).toExponential(decimals).split("e");
  return `${digits} × 10${superscript(Math.floor(power) + Number(carry))}`;
}

export const amount = (digits) => (digits.length <= 15 ? grouped(Number(digits)) : scientific(log10(digits)));

// As `minebase count` rounds it.
export function odds(record) {
  const power = rarity(record);
  if (power < 2) return `1 in ${Number((10 ** power).toPrecision(3))}`;
  return `1 in ${power < 9 ? grouped(BigInt(record.layouts) / BigInt(record.wins)) : scientific(power)}`;
}

// Round numbers from 0 to at most `most`.
function ticks(most) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((round) => most / round <= 5);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
}

// The chance against the number of mines, on a logarithmic scale. The records are by mines from 0.
export function curve(records, mines, onPick) {
  const [width, height, left, right, top, bottom] = [480, 270, 74, 466, 12, 226];
  const most = Math.max(records.length - 1, 1);
  const won = records.filter(hasWins);
  const deepest = Math.max(1, Math.ceil(Math.max(...won.map(rarity))));
  const x = (count) => left + (right - left) * count / most;
  const y = (power) => top + (bottom - top) * power / deepest;
  const pick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const share = ((event.clientX - box.left) * width / box.width - left) / (right - left);
    onPick(Math.round(Math.min(Math.max(share, 0), 1) * (records.length - 1)));
  };
  const label = "The chance against the number of mines";
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, onclick: pick },
    ...ticks(deepest).flatMap((power) => [
      svg("path", { class: "rule", d: `M${left} ${y(power)}H${right}` }),
      svg("text", { x: left - 8, y: y(power) + 4, "text-anchor": "end" },
        power ? `1 in 10${superscript(power)}` : "always"),
    ]),
    ...ticks(most).map((count) => svg("text", { x: x(count), y: bottom + 20, "text-anchor": "middle" }, count)),
    svg("text", { x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, "mines"),
    svg("polyline", { class: "line", points: won.map((record) => [x(record.mines), y(rarity(record))]).join(" ") }),
    ...records.filter((record) => !hasWins(record))
      .map((record) => svg("path", { class: "none", d: `M${x(record.mines)} ${bottom}v-10` })),
    ...won.filter((record) => record.mines === mines)
      .map((record) => svg("circle", { class: "here", cx: x(mines), cy: y(rarity(record)), r: 7 })));
}

// Compares exact fractions, since two cells' chances can differ by less than floating point can tell.
export const isLikelier = (a, b) => BigInt(a.wins) * BigInt(b.layouts) > BigInt(b.wins) * BigInt(a.layouts);

// All that tie for the best. Some record must have wins.
export function likeliest(records) {
  const won = records.filter(hasWins);
  const best = won.reduce((leader, record) => (isLikelier(record, leader) ? record : leader));
  return won.filter((record) => !isLikelier(best, record));
}

function brief(record) {
  if (!hasWins(record)) return "–";
  const power = rarity(record);
  const compact = { notation: "compact", maximumSignificantDigits: 3 };
  return power < 14 ? (10 ** power).toLocaleString("en-US", compact) : scientific(power, 0).replaceAll(" ", "");
}

// The map, and a line that gives the odds of the cell with the focus. The records are those of each click, by rows.
export function heatMap(shape, records) {
  const best = likeliest(records);
  const [least, most] = [rarity(best[0]), Math.max(...records.filter(hasWins).map(rarity))];
  const heatOf = (record) => (!hasWins(record) ? 0 : most > least ? (most - rarity(record)) / (most - least) : 1);
  const readout = html("p", { class: "readout" }, "Press a cell for its odds.");
  const grid = html("div", {
    class: "heat",
    role: "group",
    "aria-label": "The odds of each first click. The arrow keys move.",
    "--characters": Math.max(...records.map((record) => brief(record).length)),
  });
  setShape(grid, shape).forEach((button, cell) => {
    const record = records[cell];
    const words = `Row ${record.click_row}, column ${record.click_col}: ${hasWins(record) ? odds(record) : "never"}`;
    button.className = best.includes(record) ? "best" : "";
    button.title = words;
    button.setAttribute("aria-label", best.includes(record) ? `${words}, the best` : words);
    button.style.setProperty("--heat", heatOf(record));
    button.onfocus = () => readout.replaceChildren(words);
    button.append(html("span", {}, brief(record)));
  });
  listenToCells(grid);
  return [grid, readout];
}

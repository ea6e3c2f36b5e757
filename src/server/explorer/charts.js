// Counts as words and pictures. A count is decimal text, since it may be too large for a number.

import { grouped, html, svg } from "./dom.js";

const log10 = (digits) => Math.log10(Number(`0.${digits.slice(0, 17)}`)) + digits.length;

export const hasWins = (record) => record.wins !== "0";

// The chance is 1 in 10 to this power.
const rarity = (record) => log10(record.layouts) - log10(record.wins);

const superscript = (number) => [...String(number)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("");

function scientific(power) {
  const [digits, carry] = (10 ** (power % 1)).toExponential(2).split("e");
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
    onPick(((event.clientX - box.left) * width / box.width - left) / (right - left) * most);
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

// Exactly, since cells can differ by less than a number shows.
const isLikelier = (a, b) => BigInt(a.wins) * BigInt(b.layouts) > BigInt(b.wins) * BigInt(a.layouts);

// Some record must have wins.
export const likeliest = (records) =>
  records.filter(hasWins).reduce((best, record) => (isLikelier(record, best) ? record : best));

function brief(power) {
  const compact = { notation: "compact", maximumSignificantDigits: 3 };
  return power < 14 ? (10 ** power).toLocaleString("en-US", compact) : `10${superscript(Math.round(power))}`;
}

// The records are those of each click, by rows.
export function heatMap(records) {
  const best = likeliest(records);
  const worst = Math.max(...records.filter(hasWins).map(rarity));
  const cells = records.map((record) => {
    const place = `Row ${record.click_row}, column ${record.click_col}`;
    if (!hasWins(record)) return html("span", { title: `${place}: never`, "--heat": 0 }, "–");
    return html("span", {
      title: `${place}: ${odds(record)}`,
      class: isLikelier(best, record) ? "" : "best",
      "--heat": worst > rarity(best) ? (worst - rarity(record)) / (worst - rarity(best)) : 1,
    }, brief(rarity(record)));
  });
  return html("div", { class: "heat", "--rows": best.rows, "--cols": best.cols }, ...cells);
}

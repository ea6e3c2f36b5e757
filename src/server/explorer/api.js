// The server's routes. Each call takes an AbortSignal, so that a stale answer never arrives.

export const caseOf = ({ rows, cols, mines }) => ({ rows, cols, mines });

export const urlOf = (route, parameters) => `${route}?${new URLSearchParams(parameters)}`.replace(/%2C/g, ",");

async function request(url, signal, body) {
  let response, text;
  try {
    response = await fetch(url, body ? { signal, method: "POST", body: JSON.stringify(body) } : { signal });
    text = await response.text();
  } catch (error) {
    throw new Error("The server is not answering. Is “minebase serve” still running?");
  }
  if (!response.ok) {
    const isOurs = response.headers.get("Content-Type") === "application/json";
    throw new Error(`The server could not answer: ${isOurs ? JSON.parse(text).error : response.status}.`);
  }
  return text;
}

export const get = async (route, parameters, signal) => JSON.parse(await request(urlOf(route, parameters), signal));

export const post = async (route, parameters, body, signal) =>
  JSON.parse(await request(urlOf(route, parameters), signal, body));

// Answers that are slow to get, or wanted often, are kept.
const kept = new Map();

async function keeping(url, signal, parse, pause = 0) {
  if (!kept.has(url)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    kept.set(url, parse(await request(url, signal)));
  }
  signal.throwIfAborted();
  return kept.get(url);
}

export async function tableHas({ rows, cols }, signal) {
  const info = await keeping("info", signal, JSON.parse);
  return rows <= info.max_rows && cols <= info.max_cols;
}

// Null if it is too costly. The pause lets a slider move on before the server starts to count.
export const count = (parameters, signal) =>
  keeping(urlOf("count", { ...parameters, optional: true }), signal, JSON.parse, 150);

function parseCounts(csv) {
  return csv.trim().split("\n").slice(1).map((line) => {
    const [rows, cols, mines, wins, layouts] = line.split(",");
    return { rows: Number(rows), cols: Number(cols), mines: Number(mines), wins, layouts };
  });
}

// The published counts of a classic shape, by mines from 0; none for any other shape.
export async function publishedCounts({ rows, cols }, signal) {
  const counts = await keeping("classic-counts.csv", signal, parseCounts);
  return counts.filter((record) => record.rows === Math.min(rows, cols) && record.cols === Math.max(rows, cols));
}

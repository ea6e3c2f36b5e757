// The server's routes. Each call takes an AbortSignal, and fails once that is aborted.

const TIMEOUT_SECONDS = 10;
const COUNT_TIMEOUT_SECONDS = 60; // a count may wait behind others

export const caseOf = ({ rows, cols, mines }) => ({ rows, cols, mines });

export const urlOf = (route, parameters) => `${route}?${new URLSearchParams(parameters)}`.replace(/%2C/g, ",");

// The server is stopped or hung, so other requests will fare no better.
export class Unreachable extends Error {}

async function request(url, signal, options = {}, seconds = TIMEOUT_SECONDS) {
  signal.throwIfAborted();
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, seconds * 1000);
  signal.addEventListener("abort", abort);
  let response, text;
  try {
    response = await fetch(url, { ...options, signal: attempt.signal });
    text = await response.text();
  } catch (error) {
    const how = attempt.signal.aborted ? `gave no answer in ${seconds} seconds` : "is not answering";
    throw new Unreachable(`The server ${how}. Is “minebase serve” still running?`);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) {
    const isOurs = response.headers.get("Content-Type") === "application/json";
    throw new Error(`The server could not answer: ${isOurs ? JSON.parse(text).error : response.status}.`);
  }
  return JSON.parse(text) ?? { refusal: response.headers.get("Minebase-Reason") };
}

export const get = (route, parameters, signal) => request(urlOf(route, parameters), signal);

export const post = (route, parameters, body, signal) =>
  request(urlOf(route, parameters), signal, { method: "POST", body: JSON.stringify(body) });

// It asks each time, since the server may have changed its table.
export async function tableHas({ rows, cols }, signal) {
  const info = await request("info", signal);
  return rows <= info.max_rows && cols <= info.max_cols;
}

// Counts are kept, since they are slow to get and never change.
const kept = new Map();

const urlOfCount = (parameters) => urlOf("count", { ...parameters, optional: true });

// If it is too costly, the answer has only a `refusal`, which says why.
export async function count(parameters, signal) {
  const url = urlOfCount(parameters);
  if (kept.has(url)) return kept.get(url);
  await new Promise((resolve) => setTimeout(resolve, 150)); // a slider may move on
  const answer = await request(url, signal, {}, COUNT_TIMEOUT_SECONDS);
  if (answer.refusal) return answer;
  kept.set(url, answer);
  if (parameters.mines === "all") answer.forEach((record) => kept.set(urlOfCount(caseOf(record)), record));
  return answer;
}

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
  const field = (name) => response.headers.get(`Minebase-${name}`);
  return JSON.parse(text) ?? { refusal: { command: field("Command"), seconds: Number(field("Seconds")) } };
}

export const get = (route, parameters, signal) => request(urlOf(route, parameters), signal);

export const post = (route, parameters, body, signal) =>
  request(urlOf(route, parameters), signal, { method: "POST", body: JSON.stringify(body) });

// It asks each time, since the server may have changed its table.
export async function tableHas({ rows, cols }, signal) {
  const info = await request("info", signal);
  return rows <= info.max_rows && cols <= info.max_cols;
}

// Counts are slow to get, and never change.
const cache = new Map();

const urlOfCount = (parameters) => urlOf("count", { ...parameters, optional: true });

// If it is too costly, the answer has only a `refusal`, with the `command` that computes it and its time in
// `seconds`. The command is null if the board is too wide for any count.
export async function count(parameters, signal) {
  const url = urlOfCount(parameters);
  if (cache.has(url)) return cache.get(url);
  await new Promise((resolve) => setTimeout(resolve, 150)); // so that a slider in motion starts no counts
  const answer = await request(url, signal, {}, COUNT_TIMEOUT_SECONDS);
  if (answer.refusal) return answer;
  cache.set(url, answer);
  if (parameters.mines === "all") answer.forEach((record) => cache.set(urlOfCount(caseOf(record)), record));
  return answer;
}

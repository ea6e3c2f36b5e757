// Keeps the URL in step with the state.

const PAUSE_MS = 350; // WebKit throws after 100 writes in 30 seconds

let wanted, written, lastRun, needsEntry, pause;

function write() {
  pause = wanted === written ? null : setTimeout(write, PAUSE_MS);
  if (wanted === written) return;
  if (needsEntry) history.pushState(null, "", wanted);
  else history.replaceState(null, "", wanted);
  written = wanted;
  needsEntry = false;
}

// For when the browser has gone to this search string.
export function arriveAt(search) {
  wanted = written = search;
  lastRun = null;
}

// Successive changes of the same `run`, such as the steps of a slider, share one entry.
export function remember(search, run) {
  if (search === wanted) return;
  if (!run || run !== lastRun) needsEntry = true;
  wanted = search;
  lastRun = run;
  if (!pause) write();
}

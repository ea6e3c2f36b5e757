// Keeps the URL in step with the state. WebKit throws after 100 writes in 30 seconds, so each is followed by a pause.

const PAUSE_MS = 350;

let wanted = ""; // the search string of the state
let written = ""; // and that of the URL
let needsEntry = false; // whether the next write adds an entry to the history
let lastRun = null;
let isPausing = false;

function write() {
  isPausing = wanted !== written;
  if (!isPausing) return;
  if (needsEntry) history.pushState(null, "", wanted);
  else history.replaceState(null, "", wanted);
  written = wanted;
  needsEntry = false;
  setTimeout(write, PAUSE_MS);
}

export function endRun() {
  lastRun = null;
}

// Call this when the browser itself has gone to a URL, as on loading or Back.
export function arriveAt(search) {
  wanted = written = search;
  endRun();
}

// Successive changes of the same `run`, such as the steps of a slider, share one entry.
export function remember(search, run) {
  if (search === wanted) return;
  if (!run || run !== lastRun) needsEntry = true;
  wanted = search;
  lastRun = run;
  if (!isPausing) write();
}

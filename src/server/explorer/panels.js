// A panel shows the answer for the present state, a waiting sign, or a failure. Only this file calls `draw`, so a
// panel can show nothing else. A panel has:
//
//   dependsOn(state)            the part of the state that it shows
//   blank(state, words)         a view that has these words in place of an answer
//   ask(state, signal, change)  a promise of the view with the answer
//   draw(view)
//   box                         the element that keeps its height while the panel waits, so that the page does not jump
//   after                       a panel that must have its answer first, if there is one

import { holdStill } from "./anchor.js";
import { Unreachable } from "./api.js";
import { byId, html } from "./dom.js";

const waiting = new Map(); // each panel that has no answer yet, and the state that it asks about

function settle(panel, view) {
  holdStill(() => {
    panel.draw(view);
    panel.box.style.minHeight = "";
  });
  waiting.delete(panel);
}

function fail(panel, error) {
  panel.requests.abort();
  settle(panel, panel.blank(waiting.get(panel), html("span", { class: "bad" }, "No answer")));
  panel.subject = null;
  byId("problem-text").textContent = error.message;
  byId("problem").hidden = false;
}

async function fill(panel, state, signal, change) {
  try {
    await panel.after?.finished;
    const view = await panel.ask(state, signal, change);
    if (!signal.aborted) settle(panel, view);
  } catch (error) {
    if (signal.aborted) return;
    for (const failed of error instanceof Unreachable ? waiting.keys() : [panel]) fail(failed, error);
  }
}

// Asks again for each panel whose part of the state has changed, or that has failed.
export function refresh(panels, state, change) {
  byId("problem").hidden = true;
  for (const panel of panels) {
    const subject = JSON.stringify(panel.dependsOn(state));
    if (subject === panel.subject) continue;
    panel.subject = subject;
    waiting.set(panel, state);
    panel.requests?.abort();
    panel.requests = new AbortController();
    panel.box.style.minHeight = `${panel.box.offsetHeight}px`;
    panel.draw(panel.blank(state, html("span", { class: "waiting" }, "Asking the server…")));
    panel.finished = fill(panel, state, panel.requests.signal, change);
  }
}

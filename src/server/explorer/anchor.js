// Scroll anchoring for what the user last pressed. A browser's own, if it has any, follows the top of the window.

import { byId } from "./dom.js";

let anchor = null;

document.onpointerdown = (event) => { anchor = event.target.closest("main [id]"); }; // no redraw replaces those
document.onkeydown = document.onwheel = () => { anchor = null; };

// Lets the window stay at this scroll position, however short the page becomes.
function makeRoom(top) {
  byId("spacer").style.height = `${top + innerHeight}px`;
}

// Runs `redraw`, and scrolls so that the anchor stays where it was in the window.
export function holdStill(redraw) {
  const before = anchor?.getBoundingClientRect();
  makeRoom(scrollY);
  redraw();
  if (!anchor?.offsetParent || !before.height) return; // it is hidden, or was
  const shift = Math.round(anchor.getBoundingClientRect().top - before.top);
  if (shift === 0) return;
  const top = scrollY + shift;
  makeRoom(top);
  scrollTo(scrollX, top);
}

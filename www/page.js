// The playground page: the element, kept in step with the address bar.
import { undoKey } from "./figure/events.js";
import "./index.js";

/** Safari throws if the history is written more than 100 times in 30 seconds. */
const WRITE_INTERVAL = 400;

const playground = /** @type {import("./api.js").RooflinePlayground} */ (
  document.querySelector("roofline-playground")
);
/** The address as the current gesture found it. @type {string | null} */
let before = null;
let timer = 0;

function overwrite() {
  timer = 0;
  history.replaceState(null, "", `#${playground.scenario}`);
}

function endGesture() {
  clearTimeout(timer);
  timer = 0;
  before = null;
}

async function open() {
  endGesture();
  playground.scenario = location.hash.slice(1);
  await playground.ready;
  document.querySelector(".poster")?.remove();
  // A bad link stays in the address bar, where it can still be copied or mended.
  if (!playground.error) overwrite();
}

// A gesture overwrites the current entry as it goes, so that a reload loses nothing. At its end
// that entry is put back and the result gets one of its own.
playground.addEventListener("input", () => {
  before ??= location.href;
  timer ||= window.setTimeout(overwrite, WRITE_INTERVAL);
});
playground.addEventListener("change", () => {
  const [start, end] = [before ?? location.href, new URL(`#${playground.scenario}`, location.href).href];
  endGesture();
  if (location.href !== start) history.replaceState(null, "", start);
  // In a frame, an entry of its own would take over the Back button of the page around it.
  if (end !== start) history[window === top ? "pushState" : "replaceState"](null, "", end);
});
addEventListener("hashchange", open);

// The element hears these keys only while the focus is inside it.
addEventListener("keydown", (event) => {
  const way = event.target === document.body && undoKey(event);
  if (!way) return;
  event.preventDefault();
  playground[way]();
});

playground.setAttribute("playground", location.href.split(/[?#]/)[0]);
// For frames: `?controls=minimal&theme=dark`.
const query = new URLSearchParams(location.search);
for (const name of ["controls", "theme"].filter((name) => query.has(name)))
  playground.setAttribute(name, query.get(name) ?? "");
open();

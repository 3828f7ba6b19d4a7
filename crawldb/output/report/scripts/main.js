// Sets up each part, and draws the view that the address asks for.

import { setUpAdvice } from "./advice.js";
import { drawMatrix, drawScatter } from "./charts.js";
import { setUpDetails } from "./details.js";
import { byId } from "./elements.js";
import { setUpFinder } from "./finder.js";
import { setUpFixes } from "./fixes.js";
import { setUpAudit, setUpChanges } from "./groups.js";
import { map, setUpTopPages } from "./map.js";
import { setUpPages } from "./pages.js";
import { bindControls, state } from "./state.js";

setUpFixes();
setUpAudit();
setUpAdvice();
setUpChanges();
setUpPages();
setUpDetails();
setUpFinder();
if (map) setUpTopPages();
bindControls();
drawMatrix();
drawScatter();

// A link to a section keeps the reader's other choices. One in the overview resets that section's.
const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("#menu a, #overview a"));
for (const link of links) {
  link.addEventListener("click", (event) => {
    const [section, query] = link.hash.slice(1).split("?");
    const coversThePage = byId("details").offsetWidth >= innerWidth - 20;
    event.preventDefault();
    const values = { ...Object.fromEntries(new URLSearchParams(query)), page: coversThePage ? "" : state.get("page") };
    state.go(values, { section, clear: link.closest("#overview") ? [`${section}.`] : [] });
    state.showSection()?.focus({ preventScroll: true });
  });
}

// The browser restores the scroll position of a step that was taken here, but not of a typed address.
addEventListener("popstate", (event) => {
  state.read();
  if (!event.state && location.hash) state.showSection();
});

// While Chromium prints, its media query may say "screen" for a moment. So either sign is enough.
const paper = matchMedia("print");
let isBeingPrinted = false;
/** @param {Event} event */
function followPrinting({ type }) {
  if (type !== "change") isBeingPrinted = type === "beforeprint";
  state.isPrinting = isBeingPrinted || paper.matches;
  state.redraw();
}
paper.addEventListener("change", followPrinting);
addEventListener("beforeprint", followPrinting);
addEventListener("afterprint", followPrinting);

state.isPrinting = paper.matches;
state.read();
const measureMenu = () => document.documentElement.style.setProperty("--menu-height", `${byId("menu").offsetHeight}px`);
addEventListener("resize", measureMenu);
measureMenu();
state.showSection();
if (state.section === "map" && map?.chosen) map.reveal();

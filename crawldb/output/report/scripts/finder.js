// The search box in the menu. It lists what it finds just below itself, and picks those out on the map.

import { byId, counted, html, refill } from "./elements.js";
import { breakable } from "./links.js";
import { map } from "./map.js";
import { findUrls } from "./search.js";
import { showDetails } from "./selection.js";
import { faultOf, urls } from "./site.js";
import { state } from "./state.js";

/** @import { Child } from "./types.js" */

/** @typedef {{ label: Child, act: () => void }} Choice */

export function setUpFinder() {
  const input = /** @type {HTMLInputElement} */ (byId("finder"));
  const list = byId("found");
  const LISTED = 8;
  /** @type {Choice[]} */
  let options = [];
  let active = 0;

  const close = () => {
    options = [];
    draw();
    map?.highlight(null);
  };
  /** @param {Choice} option */
  const pick = (option) => {
    input.value = "";
    close();
    option.act();
  };

  function draw() {
    /** @type {(option: Choice, at: number) => Child} */
    const item = (option, at) =>
      html(
        "li",
        { id: `found-${at}`, role: "option", "aria-selected": String(at === active), click: () => pick(option) },
        option.label,
      );
    refill(list, options.map(item));
    list.hidden = !options.length;
    input.setAttribute("aria-expanded", String(options.length > 0));
    if (options.length) input.setAttribute("aria-activedescendant", `found-${active}`);
    else input.removeAttribute("aria-activedescendant");
  }

  function search() {
    const query = input.value.trim();
    if (!query) return close();
    const found = findUrls(query, urls);
    options = found.slice(0, LISTED).map((url) => ({
      label: [
        html("span", { class: "url" }, breakable(url.shown)),
        html("div", { class: "quiet" }, [url.title, faultOf(url)].filter(Boolean).join(" · ")),
      ],
      act: () => showDetails(url, input),
    }));
    const listAll = () => {
      state.go({ "pages.search": query, "pages.show": "all" }, { section: "pages", clear: ["pages."] });
      state.showSection()?.focus({ preventScroll: true });
    };
    if (found.length > LISTED)
      options.push({ label: `List all ${counted(found.filter((url) => url.kind).length, "URL")}`, act: listAll });
    if (!found.length) options.push({ label: "Nothing matches.", act: () => {} });
    active = 0;
    draw();
    map?.highlight(new Set(found));
  }

  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  input.addEventListener("keydown", (event) => {
    /** @param {number} by */
    const move = (by) => {
      active = (active + by + options.length) % options.length;
      draw();
      list.children[active].scrollIntoView({ block: "nearest" });
    };
    const action = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      Enter: () => pick(options[active]),
      Escape: close,
    }[event.key];
    if (!action || !options.length) return;
    event.preventDefault();
    action();
  });
}

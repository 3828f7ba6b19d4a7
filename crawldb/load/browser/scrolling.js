// Scrolling, for content that loads as it comes into view. A page that watches neither an element
// nor its scroll position is left as it is.
/* exported watchScrolling */
function watchScrolling() {
  const { requestAnimationFrame, Promise } = window;
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const targets = new Set(); // that an observer waits to see
  const panes = new Set(); // whose scrolling is listened to
  const links = new Map(); // the markup of each that has been shown, by its href
  let sizeBefore = -1; // the last scroll
  let scrolls = 0;
  let address = null;
  let hasMore = false;

  const { observe } = IntersectionObserver.prototype;
  IntersectionObserver.prototype.observe = function (target) {
    observe.call(this, target);
    targets.add(target);
  };
  const { addEventListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (event, ...rest) {
    if (event === "scroll" || event === "scrollend") panes.add(this ?? window);
    return addEventListener.call(this ?? window, event, ...rest);
  };

  const shownLinks = () => [...document.querySelectorAll("a[href]")];
  function noteLinks() {
    for (const link of shownLinks()) {
      if (!links.has(link.getAttribute("href"))) links.set(link.getAttribute("href"), link.outerHTML);
    }
  }

  const size = () => links.size + document.images.length + document.documentElement.scrollHeight;

  function panesWithMore() {
    const listening = [...panes, ...[window, document].filter((one) => one.onscroll)];
    return listening
      .map((pane) => (pane instanceof Element ? pane : document.scrollingElement))
      .filter((pane) => pane && pane.scrollTop + pane.clientHeight < pane.scrollHeight - 1);
  }

  function isOutOfView(target) {
    if (!target.isConnected || !target.checkVisibility()) return false;
    const { top, bottom } = target.getBoundingClientRect();
    return top >= innerHeight || bottom < 0 || isClipped(target, top);
  }
  function isClipped(target, top) {
    for (let pane = target.parentElement; pane; pane = pane.parentElement) {
      const scrolls = pane !== document.scrollingElement && pane.scrollHeight > pane.clientHeight;
      if (scrolls && top >= pane.getBoundingClientRect().bottom) return true;
    }
    return false;
  }

  // The page is drawn at a quarter of its size, so its last few pixels may be out of reach.
  function addRoomBelow() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html { padding-bottom: 8px }");
    document.adoptedStyleSheets.push(sheet);
  }

  async function moved() {
    await frame();
    await frame();
    noteLinks();
  }

  // Once to the end, a screen at a time. Gives false if there was no call for that.
  async function scroll(most) {
    if (!targets.size && !panesWithMore().length) return (hasMore = false);
    noteLinks();
    hasMore = size() > sizeBefore && (panesWithMore().length > 0 || [...targets].some(isOutOfView));
    if (!hasMore || scrolls++ >= most) return false;
    sizeBefore = size();
    if (!address) addRoomBelow();
    address ??= location.href; // which a page may change to name the part in view
    for (const pane of new Set(panesWithMore())) {
      const end = pane.scrollHeight;
      for (let top = pane.scrollTop; top + pane.clientHeight < end;) {
        pane.scrollTo({ top: (top += pane.clientHeight || end), behavior: "instant" });
        if (!pane.scrollTop) break;
        await moved();
      }
    }
    for (const target of [...targets]) {
      if (!isOutOfView(target)) continue;
      target.scrollIntoView({ behavior: "instant" });
      await moved();
    }
    return true;
  }

  // A long list may keep only the rows that are in view.
  function lostLinks() {
    if (!scrolls) return "";
    const shown = new Set(shownLinks().map((link) => link.getAttribute("href")));
    return [...links].map(([href, markup]) => (shown.has(href) ? "" : markup)).join("");
  }

  return {
    scroll,
    lostLinks,
    mayScroll: () => targets.size > 0 || panesWithMore().length > 0,
    hasMore: () => hasMore,
    addressBefore: () => address,
  };
}

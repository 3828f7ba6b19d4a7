// Runs in every page before its own scripts. tab.py calls `settle` until that gives a DOM.
//
// Each call waits for the page to go quiet. If no request has been open since the last call, it
// first moves the page's clock on to the next timers; a page that seems to be loading and has none
// gets one real pause instead. It gives the DOM once there is nothing more of either to wait for.
/* global watchData, watchScrolling */
(() => {
  const QUIET = 20; // ms with no change, and no work waiting
  const LONGEST_WAIT = 1000; // for that, in all: some pages never stop changing
  const SHORT_TIMERS = 2500; // how far the page's clock is moved on, for the timers that it has set
  const LONG_TIMERS = 10000; // the same for a page that still seems to be loading
  const STEP = 250;
  const COMPILE = 150; // ms for a late script, which is compiled on another thread
  const LAST_CHANCE = 500; // ms for whatever else happens there, if the page seems to be loading
  const LOADING = /^\W{0,99}(loading|please wait)\b.{0,20}\s*$/i;
  const UNSEEN = ["script", "style", "noscript"];
  const DOWNLOAD = /^[^?#]*\.(zip|[gx]z|tgz|bz2|7z|exe|msi|dmg|pkg|deb|rpm|apk|iso|jar)([?#]|$)/i;

  const { setTimeout, clearTimeout, requestAnimationFrame, Promise } = window;
  const realNow = performance.now.bind(performance);
  const wantedData = watchData();
  const scroller = watchScrolling();
  const postTask = scheduler.postTask.bind(scheduler);
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const define = (owner, name, property) => Object.defineProperty(owner, name, property);

  // Each page is seen as on a first visit.

  const storage = Object.getOwnPropertyDescriptor(window, "sessionStorage").get;
  let tabsStorage;
  for (const name of ["localStorage", "sessionStorage"]) {
    define(window, name, {
      get() {
        if (!tabsStorage) (tabsStorage = storage.call(window)).clear();
        return tabsStorage;
      },
    });
  }
  const cookies = new Map();
  define(document, "cookie", {
    get: () => [...cookies.values()].join("; "),
    set(line) {
      const pair = String(line).split(";")[0].trim();
      cookies.set(pair.split("=")[0], pair);
    },
  });
  window.name = "";
  delete window.caches;

  const prefix = `${Math.random()}:`; // since the tabs share their databases
  const { open, deleteDatabase, databases } = IDBFactory.prototype;
  Object.assign(IDBFactory.prototype, {
    open(name, ...rest) {
      addEventListener("pagehide", () => this.deleteDatabase(name));
      return open.call(this, prefix + name, ...rest);
    },
    deleteDatabase: (name) => deleteDatabase.call(indexedDB, prefix + name),
    databases: async () =>
      (await databases.call(indexedDB))
        .filter(({ name }) => name.startsWith(prefix))
        .map(({ name, version }) => ({ name: name.slice(prefix.length), version })),
  });

  // What would go round the crawl's loader. None of it has a network to reach in any case.

  const removed = ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"];
  for (const name of removed) delete window[name];
  navigator.sendBeacon = () => true;
  if (window.ServiceWorkerContainer) {
    ServiceWorkerContainer.prototype.register = () => new Promise(() => {});
  }

  let leavesFor = null;
  let reloads = false;
  navigation.addEventListener("navigate", (event) => {
    if (event.destination.sameDocument) return;
    event.preventDefault();
    const url = event.destination.url;
    const isDownload = event.sourceElement?.hasAttribute("download") || DOWNLOAD.test(url);
    const isToAPage = url.startsWith("http") && !isDownload && !event.formData;
    if (event.navigationType === "reload" || url === location.href) reloads = true;
    else if (isToAPage) leavesFor ??= url;
  });

  // Timers. A short one runs by itself, or sooner if the page has nothing else to wait for.

  let skipped = 0; // ms by which the page's clock is ahead
  const now = () => realNow() + skipped;
  const timers = new Map();
  let lastId = 0;

  function arm(timer, due) {
    timer.due = due;
    if (timer.delay <= SHORT_TIMERS) timer.real = setTimeout(fire, due - now(), timer);
  }

  function fire(timer) {
    clearTimeout(timer.real);
    if (timer.repeats) arm(timer, now() + Math.max(timer.delay, 4));
    else timers.delete(timer.id);
    try {
      if (typeof timer.handler === "function") timer.handler.apply(window, timer.args);
      else (0, eval)(timer.handler);
    } catch (error) {
      reportError(error);
    }
  }

  const setTimer =
    (repeats) =>
    (handler, delay, ...args) => {
      const timer = { id: ++lastId, handler, args, repeats, delay: Math.max(delay | 0, 0) };
      timers.set(timer.id, timer);
      arm(timer, now() + timer.delay);
      return timer.id;
    };
  window.setTimeout = setTimer(false);
  window.setInterval = setTimer(true);
  window.clearTimeout =
    window.clearInterval =
    window.cancelIdleCallback =
      (id) => {
        clearTimeout(timers.get(Number(id))?.real);
        timers.delete(Number(id));
      };
  window.requestIdleCallback = (handler) => setTimer(false)(handler, 1, { didTimeout: false, timeRemaining: () => 50 });
  const realDate = Date.now;
  Date.now = () => realDate() + Math.round(skipped);
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (type, args, made) => Reflect.construct(type, args.length ? args : [Date.now()], made),
  });
  performance.now = now;

  let waited = 0; // on the page's clock, with no request open

  function nextTimer(horizon) {
    let next = null;
    for (const timer of timers.values()) if (!next || timer.due < next.due) next = timer;
    return next && waited + Math.max(next.due - now(), 0) <= horizon ? next : null;
  }

  async function runTimers(horizon) {
    const began = now();
    let timer;
    while ((timer = nextTimer(horizon - (now() - began))) && now() < began + STEP) {
      skipped += Math.max(timer.due - now(), 0);
      fire(timer);
      await postTask(() => {});
    }
    waited += now() - began;
  }

  // Whether anything is still going on.

  let busyUntil = 0;
  let pending = 0; // frames and database requests
  let patience = LONGEST_WAIT; // what is left of it
  const busyFor = (ms) => (busyUntil = Math.max(busyUntil, realNow() + ms));
  const changes = new MutationObserver(() => busyFor(QUIET));
  const attributeFilter = ["href", "src", "id"];
  const watch = (root) =>
    changes.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
  watch(document);

  function after(owner, name, action) {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      action(result);
      return result;
    };
  }
  // Gives the function that ends it.
  function begin() {
    let hasEnded = false;
    pending++;
    return () => {
      if (!hasEnded) pending--;
      hasEnded = true;
      busyFor(QUIET);
    };
  }
  function awaitFrame() {
    requestAnimationFrame(begin());
  }
  const awaitAny = (events) => (source) => {
    const end = begin();
    for (const name of events) source.addEventListener(name, end);
  };
  after(Element.prototype, "attachShadow", watch);
  after(window, "requestAnimationFrame", awaitFrame);
  after(IntersectionObserver.prototype, "observe", awaitFrame);
  after(IDBFactory.prototype, "open", awaitAny(["success", "error", "blocked"]));
  after(IDBDatabase.prototype, "transaction", awaitAny(["complete", "abort"]));

  const loaded = new Promise((resolve) => addEventListener("load", resolve));
  loaded.then(() => {
    new PerformanceObserver((ended) => {
      if (ended.getEntries().some((entry) => entry.initiatorType === "script")) busyFor(COMPILE);
    }).observe({ type: "resource" });
  });

  async function quiet() {
    if (document.readyState !== "complete") await Promise.race([loaded, sleep(LONGEST_WAIT)]);
    busyFor(QUIET);
    const began = realNow();
    do {
      await sleep(Math.max(Math.min(busyUntil - realNow(), COMPILE), 4));
      await Promise.race([postTask(() => {}, { priority: "background" }), sleep(LONGEST_WAIT)]);
    } while ((pending || realNow() < busyUntil) && realNow() - began < patience);
    patience -= Math.max(realNow() - began - STEP, 0);
  }

  // Reading the DOM, with the browser's own functions: a polyfill may replace them.

  function builtIn(type, name) {
    const { get, value } = Object.getOwnPropertyDescriptor(type.prototype, name);
    return Function.prototype.call.bind(get ?? value);
  }
  const rootOf = builtIn(Document, "documentElement");
  const selectIn = builtIn(Document, "querySelectorAll");
  const selectInShadow = builtIn(DocumentFragment, "querySelectorAll");
  const walk = builtIn(Document, "createTreeWalker");
  const shadowOf = builtIn(Element, "shadowRoot");
  const copyOf = builtIn(Node, "cloneNode");
  const innerOf = builtIn(Element, "getHTML");

  // Not by `innerText`, which would lay the page out once more.
  function seemsToBeLoading() {
    const texts = walk(document, selectIn(document, "body")[0] ?? document, NodeFilter.SHOW_TEXT);
    let length = 0;
    while (texts.nextNode()) {
      const { data, parentElement: parent } = texts.currentNode;
      if (LOADING.test(data) && parent.checkVisibility()) return true;
      if (length < 20 && !UNSEEN.includes(parent.localName)) length += data.trim().length;
    }
    return length < 20 && !selectIn(document, "a[href]").length;
  }

  function* openRoots(elements) {
    for (const element of elements) {
      const shadow = shadowOf(element);
      if (shadow) yield* [shadow, ...openRoots(selectInShadow(shadow, "*"))];
    }
  }

  function read(mostCharacters) {
    const root = rootOf(document) ?? document.createElement("html");
    const inner = innerOf(root, { shadowRoots: [...openRoots(selectIn(document, "*"))] });
    const start = copyOf(root).outerHTML.replace(/<\/html>$/, "");
    if (inner.length > mostCharacters) return { isTooLarge: true };
    const html = leavesFor ? "" : `<!DOCTYPE html>${start}${inner}${scroller.lostLinks()}</html>`;
    return {
      html: html.toWellFormed(),
      address: scroller.addressBefore() ?? location.href,
      leavesFor,
      reloads,
      showsLoading: seemsToBeLoading(),
      hasMore: scroller.hasMore(),
      ...wantedData(),
    };
  }

  let hadLastChance = false;

  // `isIdle` says that no request has been open since the last call. Gives null until it is done.
  async function settle(isIdle, mostCharacters, mostScrolls) {
    if (leavesFor) return read(Infinity);
    if (isIdle && !nextTimer(SHORT_TIMERS) && !nextTimer(LONG_TIMERS) && !hadLastChance) {
      hadLastChance = seemsToBeLoading();
      if (hadLastChance) await sleep(LAST_CHANCE);
    } else if (isIdle) {
      await runTimers(seemsToBeLoading() ? LONG_TIMERS : SHORT_TIMERS);
    }
    await quiet();
    const expectsMore =
      document.readyState !== "complete" ||
      nextTimer(SHORT_TIMERS) ||
      (seemsToBeLoading() && (nextTimer(LONG_TIMERS) || !hadLastChance));
    if (leavesFor) return read(Infinity);
    if (expectsMore || (!isIdle && scroller.mayScroll())) return null;
    if (!(await scroller.scroll(mostScrolls))) return read(mostCharacters);
    [waited, patience] = [0, LONGEST_WAIT];
    return null;
  }

  define(window, "__crawldb", { value: Object.freeze({ settle, read }) });
})();

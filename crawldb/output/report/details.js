// The panel beside the map: the selected page, or what a search found.

const LISTED = 100;

function pageList(tag, heading, some, select) {
  const items = some.slice(0, LISTED).map((page) =>
    html("li", {}, pageButton(page.url, () => select(page)), page.mark && html("span", { class: "quiet" }, ` ${page.mark}`)),
  );
  const more = some.length > LISTED && html("p", { class: "left-out" }, `and ${number(some.length - LISTED)} more`);
  return [html("h4", {}, heading), html(tag, {}, items), more];
}

// Only http and https URLs ever become links.
function addressOf(page) {
  const url = page.url.startsWith("/") ? data.root && data.root + page.url.slice(1) : page.url;
  if (!/^https?:\/\//.test(url) || url.endsWith("…")) return page.url;
  return html("a", { href: url, rel: "noreferrer", target: "_blank" }, page.url);
}

function describe(page, withTemplates, select) {
  const facts = [
    `Status ${page.status}`,
    page.distance !== null && `${counted(page.distance, "click")} from the start`,
    page.rank !== null && `PageRank ${percent(page.rank)}`,
  ];
  const links = (heading, codes) => {
    const shown = linked(codes, withTemplates).sort(byRank);
    const hidden = codes.length - shown.length;
    return pageList("ul", `${heading}: ${number(shown.length)}${hidden ? `, and ${number(hidden)} in templates` : ""}`, shown, select);
  };
  const way = wayTo(page);
  return [
    html("h3", {}, page.title || nameOf(page.url)),
    html("p", { class: "url" }, addressOf(page)),
    page.mark && html("p", {}, html("span", { class: `tag ${page.mark === "broken" ? "bad" : "unsure"}` }, page.mark)),
    html("p", {}, facts.filter(Boolean).join(" · ")),
    ...(way.length > 1 ? pageList("ol", way[0].distance ? "End of a path from the start" : "Path from the start", way, select) : []),
    ...links("Links in", page.codesIn),
    ...links("Links out", page.codesOut),
    (!data.whole || Math.max(page.codesIn.length, page.codesOut.length) > LISTED) &&
      html("p", { class: "left-out" }, "For all its links, run ", html("code", {}, "crawldb show PAGE --format json"), "."),
  ];
}

function drawDetails({ selected, found, withTemplates }, select) {
  let content = [html("h3", {}, "Highest PageRank"), ...pageList("ol", "Select one, or any mark on the map", ranked.slice(0, 10), select)];
  if (found) content = [html("h3", {}, "Search"), ...pageList("ul", `${counted(found.length, "page")} found`, found, select)];
  else if (selected) content = describe(selected, withTemplates, select);
  byId("details").replaceChildren(...content.filter(Boolean));
  byId("details").scrollTop = 0;
}

// The table of pages. Only the rows in view exist, so ten thousand sort at once.

function setUpTable(select) {
  const columns = [
    ["URL", "url"], ["Title", "title"], ["Status", "status"], ["Mark", "mark"],
    ["Distance", "distance", number], ["PageRank", "rank", percent], ["In", "inlinks", number], ["Out", "outlinks", number],
  ];
  const table = byId("page-table");
  let [sortKey, descending, shown] = ["rank", true, 25];

  const compare = (a, b) => {
    const [x, y] = [a[sortKey], b[sortKey]];
    const missing = (value) => Number(value === null || value === "");
    const order = typeof x === "number" && typeof y === "number" ? x - y : collator.compare(x, y);
    return missing(x) - missing(y) || (descending ? -order : order);
  };
  const collator = new Intl.Collator("en", { numeric: true });

  const cell = (page, [, key, format]) => {
    if (key === "url") return html("td", {}, pageButton(page.url, () => select(page)));
    return html("td", format ? { class: "number" } : {}, page[key] === null ? "" : (format ?? String)(page[key]));
  };
  const headings = columns.map(([label, key, format]) => {
    const sort = () => {
      descending = key === sortKey ? !descending : Boolean(format) && key !== "distance";
      sortKey = key;
      draw();
    };
    return html("th", { scope: "col", class: format ? "number" : "" }, html("button", { type: "button", click: sort }, label));
  });

  function draw() {
    const rows = search(byId("table-search").value).sort(compare);
    headings.forEach((heading, at) => {
      if (columns[at][1] === sortKey) heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      else heading.removeAttribute("aria-sort");
    });
    table.tBodies[0].replaceChildren(...rows.slice(0, shown).map((page) => html("tr", {}, columns.map((column) => cell(page, column)))));
    byId("table-count").textContent = (rows.length > shown ? `${number(shown)} of ` : "") + counted(rows.length, "page");
    byId("table-more").hidden = rows.length <= shown;
  }

  table.tHead.append(html("tr", {}, headings));
  byId("table-search").addEventListener("input", draw);
  byId("table-more").addEventListener("click", () => {
    shown += 200;
    draw();
  });
  if (pages.length <= 40) shown = 40;
  draw();
}

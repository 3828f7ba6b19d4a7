// The picture: a row for each distance. Where there are too many pages, directories fold.

class SiteMap {
  static UNFOLDED = 120; // pages that fit without folding
  static MOST_ITEMS = 1500;
  static MOST_EDGES = 500;
  static LAST_ROW = 24;

  constructor(onSelect) {
    this.onSelect = onSelect;
    this.element = byId("map");
    this.frame = byId("map-frame");
    this.zoom = 1;
    this.selected = null;
    this.found = null;
    this.withTemplates = false;
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    this.top = this.commonDirectory(pages);
    this.open(this.top);
  }

  commonDirectory(some) {
    let prefix = some[0]?.url ?? "";
    for (const { url } of some) while (!url.startsWith(prefix)) prefix = prefix.slice(0, -1);
    return prefix.slice(0, prefix.split("?")[0].lastIndexOf("/") + 1);
  }

  // The directory just below `prefix` that holds a URL, or "" if it lies in `prefix` itself.
  folderOf(url, prefix) {
    const from = prefix || url.startsWith("/") ? prefix.length : url.indexOf("//") + 2;
    return url.slice(0, url.split("?")[0].indexOf("/", from) + 1);
  }

  open(prefix) {
    const inside = ranked.filter((page) => page.url.startsWith(prefix));
    const shared = this.commonDirectory(inside);
    this.prefix = shared.length > prefix.length ? shared : prefix;
    const groups = new Map();
    for (const page of inside) {
      const key = (inside.length > SiteMap.UNFOLDED && this.folderOf(page.url, this.prefix)) || page;
      groups.has(key) ? groups.get(key).push(page) : groups.set(key, [page]);
    }
    const items = [...groups].map(([key, members]) => ({
      members,
      folder: members.length > 1,
      url: members.length > 1 ? key : members[0].url,
      mark: members.length > 1 ? "folder" : members[0].mark,
      rank: members.reduce((sum, page) => sum + (page.rank ?? 0), 0),
      row: members.reduce((row, page) => Math.min(row, this.rowOf(page)), Infinity),
    }));
    const urgency = (item) => (item.members[0] === this.selected ? 2 : item.mark ? 1 : 0);
    items.sort((a, b) => urgency(b) - urgency(a) || byRank(a, b));
    this.items = items.slice(0, SiteMap.MOST_ITEMS).sort(byRank);
    this.itemOf = new Map(this.items.flatMap((item) => item.members.map((page) => [page, item])));
    this.drawCrumbs(inside.length, items.length - this.items.length);
    this.draw();
  }

  rowOf(page) {
    return page.distance === null ? Infinity : Math.min(page.distance, SiteMap.LAST_ROW);
  }

  drawCrumbs(total, hidden) {
    const crumbs = byId("crumbs");
    crumbs.replaceChildren();
    if (pages.length <= SiteMap.UNFOLDED) return;
    crumbs.append(pageButton("Whole site", () => this.open(this.top)));
    for (let at = this.top; at.length < this.prefix.length; ) {
      const directory = (at = this.folderOf(this.prefix, at) || this.prefix);
      crumbs.append(" › ", pageButton(nameOf(directory), () => this.open(directory)));
    }
    const rest = hidden ? `; ${number(hidden)} of the lowest rank appear only when found by search` : "";
    crumbs.append(html("span", { class: "quiet" }, ` · ${counted(total, "page")}${rest}`));
  }

  // Zooming widens the drawing and keeps its text the same size, so more pages get a name.
  layOut(width) {
    const rows = [];
    const highest = Math.max(...this.items.map((item) => item.rank), 1e-12);
    const margin = 12;
    let y = 0;
    for (const row of [...new Set(this.items.map((item) => item.row))].sort((a, b) => a - b)) {
      const members = this.items.filter((item) => item.row === row);
      const room = width - 2 * margin;
      const roomy = this.items.length > 40;
      const perLine = Math.max(1, Math.floor(room / ((roomy ? 108 : 62) * Math.sqrt(this.zoom))));
      const lines = Math.round((this.items.length > 150 ? 4 : 12) * this.zoom ** 2);
      const folders = members.filter((item) => item.folder).length;
      const named = members.length <= lines * perLine ? members.length : Math.max(lines, Math.ceil(folders / perLine)) * perLine;
      members.sort((a, b) => Number(b.folder) - Number(a.folder) || byRank(a, b));
      const top = y;
      y += 22;
      const place = (some, most, largest, label) => {
        for (let at = 0; at < some.length; at += most) {
          const line = some.slice(at, at + most);
          const cell = room / (some.length > most ? most : line.length);
          for (const item of line) item.radius = Math.min(largest, (4 + 20 * Math.sqrt(item.rank / highest)) * Math.sqrt(this.zoom) + (item.mark ? 2 : 0));
          const tallest = Math.max(...line.map((item) => item.radius));
          line.forEach((item, index) => {
            Object.assign(item, { x: margin + cell * (index + 0.5), y: y + tallest, letters: label && Math.floor(cell / 6.3) });
          });
          y += 2 * tallest + (label ? (line.some((item) => item.folder) ? 38 : 26) : 3);
        }
      };
      place(members.slice(0, named), perLine, 30, true);
      place(members.slice(named), Math.floor(room / (15 * this.zoom)), 6.5 * this.zoom, false);
      y += 8;
      rows.push({ row, top, height: y - top, pages: members.length });
    }
    return { rows, height: y };
  }

  draw() {
    const width = Math.max(this.frame.clientWidth, 300) * this.zoom;
    const { rows, height } = this.layOut(width);
    const title = (row) =>
      row === Infinity ? "No click path" : row === 0 ? "Start" : counted(row, "click") + (row === SiteMap.LAST_ROW ? " or more" : "");
    this.edges = svg("g");
    for (const item of this.items) item.element = this.drawItem(item);
    this.order = [...this.items].sort((a, b) => a.y - b.y || a.x - b.x);
    this.order[0]?.element.setAttribute("tabindex", 0);
    fill(this.element, { width, height }, []).replaceChildren(
      ...rows.flatMap(({ row, top, height: tall }, index) => [
        svg("rect", { class: "band", y: top, width, height: tall, opacity: index % 2 }),
        svg("text", { class: "quiet", x: 14, y: top + 16 }, title(row)),
      ]),
      this.edges,
      ...this.order.map((item) => item.element),
    );
    this.highlight();
  }

  drawItem(item) {
    const page = item.members[0];
    const broken = item.members.filter((member) => member.mark === "broken").length;
    const name = nameOf(item.url) + (item.folder ? "/" : "");
    const about = item.folder ? number(item.members.length) + (broken ? `, ✕ ${number(broken)}` : " pages") : item.mark;
    const label = [item.url, item.folder ? "" : page.title, about].filter(Boolean).join(", ");
    const shown = name.length > item.letters ? `${name.slice(0, item.letters - 1)}…` : name;
    return svg(
      "g",
      { class: "item", role: "button", tabindex: -1, "aria-label": label, transform: `translate(${item.x} ${item.y})`, click: () => this.choose(item) },
      svg("title", {}, label),
      SiteMap.shape(item.mark, item.radius),
      item.letters && svg("text", { y: item.radius + 13 }, shown),
      item.letters && item.folder && svg("text", { class: "quiet", y: item.radius + 25 }, about),
    );
  }

  // Each mark has a shape of its own, so none depends on colour.
  static shape(mark, r) {
    const outline = {
      broken: [[-1, -0.6], [-0.6, -1], [0, -0.4], [0.6, -1], [1, -0.6], [0.4, 0], [1, 0.6], [0.6, 1], [0, 0.4], [-0.6, 1], [-1, 0.6], [-0.4, 0]],
      "dead end": [[-0.8, -0.8], [0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]],
      "rank trap": [[0, -1.1], [1.1, 0], [0, 1.1], [-1.1, 0]],
      folder: [[-1.1, -0.9], [-0.3, -0.9], [0, -0.6], [1.1, -0.6], [1.1, 0.9], [-1.1, 0.9]],
    }[mark];
    const style = { class: `mark ${mark.replace(" ", "-")}` };
    if (!outline) return svg("circle", { ...style, r });
    return svg("polygon", { ...style, points: outline.map(([x, y]) => `${x * r},${y * r}`).join(" ") });
  }

  choose(item) {
    if (!item.folder) return this.onSelect(item.members[0] === this.selected ? null : item.members[0]);
    this.open(item.url);
    this.order[0].element.focus({ preventScroll: true });
  }

  select(page) {
    this.selected = page;
    if (page && !this.itemOf.has(page)) this.open(this.top);
    while (page && this.itemOf.get(page)?.folder !== false) {
      const before = this.prefix;
      this.open(this.folderOf(page.url, before) || before);
      if (this.prefix === before) break;
    }
    this.highlight();
    const item = this.itemOf.get(page);
    const { scrollTop, clientHeight, clientWidth } = this.frame;
    if (item && (this.zoom > 1 || item.y < scrollTop || item.y > scrollTop + clientHeight)) {
      this.frame.scrollTo(item.x - clientWidth / 2, item.y - clientHeight / 2);
    }
  }

  neighbours(members, side) {
    const ends = members.flatMap((page) => linked(page[side], this.withTemplates));
    return [...new Set(ends.map((page) => this.itemOf.get(page)))].filter(Boolean);
  }

  // With nothing selected, every edge is drawn only where there are few enough to follow.
  highlight() {
    const chosen = this.itemOf.get(this.selected);
    const edges = { "": [], in: [], out: [], way: [] };
    if (chosen) {
      edges.in = this.neighbours([this.selected], "codesIn").map((from) => [from, chosen]);
      edges.out = this.neighbours([this.selected], "codesOut").map((to) => [chosen, to]);
      const way = wayTo(this.selected).map((page) => this.itemOf.get(page));
      edges.way = way.slice(1).map((to, at) => [way[at], to]).filter(([from, to]) => from && to);
    } else if (this.items.length <= SiteMap.MOST_EDGES) {
      const all = this.items.flatMap((from) => this.neighbours(from.members, "codesOut").map((to) => [from, to]));
      edges[""] = all.length <= SiteMap.MOST_EDGES ? all : [];
    }
    const curve = ([a, b]) => {
      // Edges within a row arch over it, and long ones swing aside, so neither runs through a mark.
      const [across, down] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
      const y = (a.y + b.y) / 2 - (down < 1 ? Math.min(60, across / 3) : 0);
      const aside = down > 140 ? 70 : 0;
      return `M${a.x} ${a.y}C${a.x + aside} ${y} ${b.x + aside} ${y} ${b.x} ${b.y}`;
    };
    this.edges.replaceChildren(
      ...Object.entries(edges)
        .filter(([, pairs]) => pairs.length)
        .map(([kind, pairs]) => svg("path", { class: `edge ${kind}`, d: pairs.map(curve).join("") })),
    );
    const near = new Set([chosen, ...Object.values(edges).flat(2)]);
    const found = this.found && new Set(this.found.map((page) => this.itemOf.get(page)));
    for (const item of this.items) {
      item.element.classList.toggle("selected", item === chosen);
      item.element.classList.toggle("found", Boolean(found?.has(item)));
      item.element.classList.toggle("faded", found ? !found.has(item) : Boolean(chosen) && !near.has(item));
    }
  }

  zoomBy(factor) {
    const middle = (this.frame.scrollLeft + this.frame.clientWidth / 2) / this.zoom;
    this.zoom = Math.min(Math.max(this.zoom * factor, 1), 6);
    this.draw();
    this.frame.scrollLeft = middle * this.zoom - this.frame.clientWidth / 2;
  }

  onKey(event) {
    const at = this.order.findIndex((item) => item.element === event.target);
    const here = this.order[at];
    if (!here) return;
    const nearest = (sign) => {
      const cost = (item) => 3 * Math.abs(item.y - here.y) + Math.abs(item.x - here.x);
      return this.order.filter((item) => sign * (item.y - here.y) > 1).sort((a, b) => cost(a) - cost(b))[0];
    };
    const moves = {
      ArrowLeft: () => this.order[at - 1],
      ArrowRight: () => this.order[at + 1],
      ArrowUp: () => nearest(-1),
      ArrowDown: () => nearest(1),
      Enter: () => this.choose(here),
      " ": () => this.choose(here),
      Escape: () => this.onSelect(null),
    };
    if (!moves[event.key]) return;
    event.preventDefault();
    const next = moves[event.key]();
    if (next?.element) {
      here.element.setAttribute("tabindex", -1);
      fill(next.element, { tabindex: 0 }, []).focus();
    }
  }
}

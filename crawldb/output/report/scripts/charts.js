// Rank against distance, and a small site's adjacency matrix.

import { byId, fill, percent, svg } from "./elements.js";
import { byRank, linked, ranked } from "./site.js";
import { nameOf } from "./urls.js";

export function drawScatter() {
  if (ranked.length < 3) return;
  const chart = byId("scatter");
  byId("scatter-card").hidden = false;
  const [width, height, left, bottom] = [chart.clientWidth || 560, ranked.length <= 40 ? 480 : 340, 62, 40];
  const farthest = Math.max(...ranked.map((page) => page.distance));
  const [low, high] = [Math.log10(ranked[ranked.length - 1].pagerank) - 0.1, Math.log10(ranked[0].pagerank) + 0.15];
  const column = (width - left) / (farthest + 1);
  /** @param {number} distance */
  const x = (distance) => left + column * (distance + 0.5);
  /** @param {number} rank */
  const y = (rank) => (height - bottom) * (1 - (Math.log10(rank) - low) / (high - low));
  const parts = [];
  for (let power = Math.floor(low); power <= high; power++) {
    for (const rank of (high - low > 2.5 ? [1] : [1, 2, 5]).map((digit) => digit * 10 ** power)) {
      if (y(rank) < 6 || y(rank) > height - bottom) continue;
      parts.push(svg("line", { class: "grid", x1: left, x2: width, y1: y(rank), y2: y(rank) }));
      parts.push(
        svg(
          "text",
          { class: "quiet", x: left - 6, y: y(rank) + 4, "text-anchor": "end" },
          `${Number((100 * rank).toPrecision(1))}%`,
        ),
      );
    }
  }
  // Every high rank is drawn, and an even sample of the crowd below.
  const every = Math.ceil(ranked.length / 1500);
  ranked.forEach((page, at) => {
    if (at > 300 && at % every) return;
    const spread = (((Math.abs(Math.sin(at) * 43758.5453) + 0.5) % 1) - 0.5) * column * 0.6;
    const dot = { class: "dot", cx: x(page.distance) + spread, cy: y(page.pagerank), r: ranked.length > 200 ? 2.2 : 5 };
    parts.push(svg("circle", dot, svg("title", {}, `${page.shown}: ${percent(page.pagerank)}`)));
  });
  for (let distance = 0; distance <= farthest; distance += Math.ceil((farthest + 1) / 15)) {
    parts.push(svg("text", { x: x(distance), y: height - bottom + 16, "text-anchor": "middle" }, String(distance)));
    const here = ranked.filter((page) => page.distance === distance);
    const middle = here.length > 2 && y(here[here.length >> 1].pagerank);
    if (middle)
      parts.push(
        svg("line", { class: "median", x1: x(distance - 0.36), x2: x(distance + 0.36), y1: middle, y2: middle }),
      );
  }
  const caption = `Clicks from the start. A line marks the median${every > 1 ? "; low ranks are sampled" : ""}.`;
  parts.push(svg("text", { class: "quiet", x: (width + left) / 2, y: height - 4, "text-anchor": "middle" }, caption));
  fill(chart, { viewBox: `0 0 ${width} ${height}` }, parts);
}

export function drawMatrix() {
  if (ranked.length < 2 || ranked.length > 40) return;
  byId("matrix-card").hidden = false;
  const order = [...ranked].sort((a, b) => a.distance - b.distance || byRank(a, b));
  const [side, edge] = [16, 96];
  /** @param {number} index */
  const at = (index) => edge + index * side;
  const parts = order.flatMap((page, row) => {
    const name = nameOf(page.path).slice(0, 14);
    const targets = new Set(linked(page.links).map((link) => link.url));
    return [
      svg("text", { x: edge - 5, y: at(row) + 11, "text-anchor": "end" }, name),
      svg("text", { transform: `translate(${at(row) + 11} ${edge - 5}) rotate(-90)` }, name),
      ...order.map((target, column) =>
        svg(
          "rect",
          {
            class: targets.has(target) ? "cell" : "band",
            x: at(column),
            y: at(row),
            width: side - 2,
            height: side - 2,
            rx: 2,
          },
          targets.has(target) && svg("title", {}, `${page.shown} links to ${target.shown}`),
        ),
      ),
    ];
  });
  fill(byId("matrix"), { viewBox: `0 0 ${at(order.length)} ${at(order.length)}` }, parts);
}

// Zooming and moving a drawing with a mouse, fingers or a trackpad.
// The drawing's point (x, y) shows at (x * zoom + left, y * zoom + top).

import { byId, clamp } from "./elements.js";
import { state } from "./state.js";

/** @import { Point } from "./types.js" */

export class Viewport {
  static MOST_ZOOM = 10;
  static DRAG = 5; // pixels that a click may slip

  zoom = 1;
  left = 0;
  top = 0;
  width = 0;
  height = 0;
  /** @type {Map<number, Point>} */
  pointers = new Map();
  travel = 0;

  /**
   * @param {SVGElement} element
   * @param {() => void} onChange
   */
  constructor(element, onChange) {
    this.element = element;
    this.onChange = onChange;
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    element.addEventListener("click", (event) => this.travel > Viewport.DRAG && event.stopPropagation(), {
      capture: true,
    });
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  /**
   * Any corner of the drawing can be brought to the middle, and no further.
   * @param {number} zoom
   * @param {number} left
   * @param {number} top
   */
  set(zoom, left, top) {
    this.zoom = zoom;
    this.left = clamp(left, this.width * (0.5 - zoom), this.width / 2);
    this.top = clamp(
      top,
      Math.min(this.height / 2, 100) - this.height * zoom,
      Math.max(this.height / 2, this.height - 100),
    );
    this.element.classList.toggle("zoomed", zoom > 1);
    this.onChange();
  }

  fit() {
    this.set(1, 0, 0);
  }

  /**
   * The point `about` stays where it is, or goes to `to`.
   * @param {number} factor
   * @param {Point} about
   */
  zoomBy(factor, about, to = about) {
    const zoom = clamp(this.zoom * factor, 1, Viewport.MOST_ZOOM);
    const scale = zoom / this.zoom;
    this.set(zoom, to.x - (about.x - this.left) * scale, to.y - (about.y - this.top) * scale);
  }

  /** @param {Point} point */
  shownAt({ x, y }) {
    return { x: x * this.zoom + this.left, y: y * this.zoom + this.top };
  }

  /** @param {Point} point */
  bringIntoView(point) {
    const { x, y } = this.shownAt(point);
    if (x < 10 || x > this.width - 10 || y < 10 || y > this.height - 10) this.zoomBy(1, { x, y }, this.middle());
  }

  // The heights between which the drawing is on the screen, below the menu.
  visible() {
    const { top } = this.element.getBoundingClientRect();
    const [from, to] = [byId("menu").getBoundingClientRect().bottom - top, innerHeight - top];
    return state.isPrinting || to < 0 || from > this.height
      ? [0, this.height]
      : [Math.max(from, 0), Math.min(to, this.height)];
  }

  middle() {
    const [from, to] = this.visible();
    return { x: this.width / 2, y: (from + to) / 2 };
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button) return;
    if (!this.pointers.size) this.travel = 0;
    this.pointers.set(event.pointerId, this.pointOf(event));
  }

  /**
   * One pointer drags. With a second, it zooms by how far the two have spread.
   * @param {PointerEvent} event
   */
  move(event) {
    const [was, now] = [this.pointers.get(event.pointerId), this.pointOf(event)];
    if (!was) return;
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    /** @type {(a: Point, b: Point) => number} */
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    /** @type {(a: Point, b: Point) => Point} */
    const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
    this.travel = Math.max(this.travel, apart(was, now));
    if (this.travel <= Viewport.DRAG) return;
    this.element.setPointerCapture(event.pointerId); // any sooner, and a click would miss its mark
    this.pointers.set(event.pointerId, now);
    if (other) this.zoomBy(apart(now, other) / (apart(was, other) || 1), between(was, other), between(now, other));
    else this.zoomBy(1, was, now);
  }

  /**
   * A trackpad's pinch comes as a wheel with Ctrl. The wheel alone scrolls the page.
   * @param {WheelEvent} event
   */
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 100), this.pointOf(event));
  }
}

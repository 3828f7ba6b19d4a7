// What the reader has chosen. It is kept in the address, as #/section?name=value, so that Back
// undoes a step and a view can be shared. A name begins with the part that it belongs to.

/** @import { Control, StateChanges } from "./types.js" */

/** @param {string} name */
export const partOf = (name) => name.split(".")[0];

class State {
  section = "";
  values = new URLSearchParams();
  isPrinting = false;
  /** @type {{ parts: string[], draw: () => void, last: string | null }[]} */
  watchers = [];

  /** @param {string} name */
  get(name) {
    return this.values.get(name) ?? "";
  }

  /**
   * Runs `draw` at first, and again whenever a value of one of the parts changes.
   * @param {string[]} parts
   * @param {() => void} draw
   */
  watch(parts, draw) {
    this.watchers.push({ parts, draw, last: null });
  }

  redraw() {
    for (const watcher of this.watchers) {
      const own = [...this.values].filter(([name]) => watcher.parts.includes(partOf(name)));
      const now = JSON.stringify([own, this.isPrinting]);
      if (now === watcher.last) continue;
      watcher.last = now;
      watcher.draw();
    }
  }

  /**
   * An empty value is removed, and so is each one whose name begins with one of `clear`.
   * @param {StateChanges} changes
   * @param {{ section?: string, clear?: string[], replace?: boolean }} options
   */
  go(changes, { section = this.section, clear = [], replace = false } = {}) {
    const values = new URLSearchParams(
      [...this.values].filter(([name]) => !clear.some((start) => name.startsWith(start))),
    );
    for (const [name, value] of Object.entries(changes)) {
      if (value) values.set(name, String(value));
      else values.delete(name);
    }
    const address = this.addressOf(section, values);
    if (address !== (location.hash || "#/")) history[replace ? "replaceState" : "pushState"]({}, "", address);
    this.read();
  }

  /**
   * @param {string} section
   * @param {URLSearchParams | Record<string, string>} values
   */
  addressOf(section, values) {
    const query = String(new URLSearchParams(values)).replaceAll("%2F", "/");
    return `#/${section}${query && "?"}${query}`;
  }

  read() {
    const [, section, query] = /** @type {RegExpExecArray} */ (/^#?\/?([^?]*)\??(.*)$/s.exec(location.hash));
    this.section = section;
    this.values = new URLSearchParams(query);
    this.redraw();
  }

  showSection() {
    const sections = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main > section"));
    const section = [...sections].find(({ id }) => id === this.section);
    section?.scrollIntoView();
    return section;
  }
}

export const state = new State();

/** @param {string} selector */
export const controlsIn = (selector) => /** @type {Control[]} */ ([...document.querySelectorAll(`${selector} [name]`)]);

// A control's name is that of its value. Changing one takes its list back to the first rows.
export function bindControls() {
  /** @type {Control | null} */
  let typingIn = null;
  for (const control of controlsIn("main")) {
    const part = partOf(control.name);
    const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
    control.addEventListener("input", () => {
      const value = isSwitch ? control.checked && "1" : control.value;
      const replace = typingIn === control && Boolean(state.get(control.name)); // a search is one step
      state.go({ [control.name]: value }, { section: part, clear: [`${part}.from`, `${part}.open`], replace });
      typingIn = control.type === "search" ? control : null;
    });
    control.addEventListener("blur", () => (typingIn = null));
    state.watch([part], () => {
      if (isSwitch) control.checked = Boolean(state.get(control.name));
      else if (control.value !== state.get(control.name)) control.value = state.get(control.name);
    });
  }
}

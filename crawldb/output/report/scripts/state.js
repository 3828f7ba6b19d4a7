// What the reader has chosen. It is kept in the address, as #/section?name=value, so that Back
// undoes a step and a view can be shared. A name begins with the part that it belongs to.

export const partOf = (name) => name.split(".")[0];

export const state = {
  section: "",
  values: new URLSearchParams(),
  isPrinting: false,
  watchers: [],

  get: (name) => state.values.get(name) ?? "",

  // Runs `draw` at first, and again whenever a value of one of the parts changes.
  watch(parts, draw) {
    state.watchers.push({ parts, draw, last: null });
  },

  redraw() {
    for (const watcher of state.watchers) {
      const own = [...state.values].filter(([name]) => watcher.parts.includes(partOf(name)));
      const now = JSON.stringify([own, state.isPrinting]);
      if (now === watcher.last) continue;
      watcher.last = now;
      watcher.draw();
    }
  },

  // An empty value is removed, and so is each one whose name begins with one of `clear`.
  go(changes, { section = state.section, clear = [], replace = false } = {}) {
    const values = new URLSearchParams(
      [...state.values].filter(([name]) => !clear.some((start) => name.startsWith(start))),
    );
    for (const [name, value] of Object.entries(changes)) value ? values.set(name, value) : values.delete(name);
    const address = state.addressOf(section, values);
    if (address !== (location.hash || "#/")) history[replace ? "replaceState" : "pushState"]({}, "", address);
    state.read();
  },

  addressOf(section, values) {
    const query = String(new URLSearchParams(values)).replaceAll("%2F", "/");
    return `#/${section}${query && "?"}${query}`;
  },

  read() {
    const [, section, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
    Object.assign(state, { section, values: new URLSearchParams(query) });
    state.redraw();
  },

  showSection() {
    const section = [...document.querySelectorAll("main > section")].find(({ id }) => id === state.section);
    section?.scrollIntoView();
    return section;
  },
};

// A control's name is that of its value. Changing one takes its list back to the first rows.
export function bindControls() {
  let typingIn = null;
  for (const control of document.querySelectorAll("main [name]")) {
    const part = partOf(control.name);
    const isSwitch = control.type === "checkbox";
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

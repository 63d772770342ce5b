// The slide show: a dialog that covers the notebook, and takes a clicker's keys.
import { element, forEvery } from "./figures.js";
import { deck, Slide } from "./slide.js";

const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
// The keys that a control keeps while it has the focus. A clicker's PageUp and PageDown are always the show's.
const KEPT = {
  ".noUi-handle": /^(Arrow|Home|End)/,
  ".patrec-pad": /^(Arrow| |Enter)/,
  "button, summary, [type=checkbox]": /^( |Enter)/,
  "select, [contenteditable]": /^(?!Page|F5)/,
};

class Show {
  dialog = element("dialog", { className: "patrec-show patrec-lesson", tabIndex: -1, ariaLabel: "Slide show" });
  number = element("span", { className: "patrec-number" });
  slides = [];

  constructor(panel, lab) {
    Object.assign(this, { panel, lab, deck: deck(panel.content), life: new AbortController() });
    const { dialog } = this;
    const button = (textContent, title, onclick) =>
      element("button", { textContent, title, ariaLabel: title, onclick });
    dialog.toggleAttribute("data-lm-suppress-shortcuts");
    dialog.appendChild(element("nav")).append(
      button("✕", "End the show (Esc)", () => dialog.close()),
      button("‹", "Back (←)", () => this.turn(-1)),
      button("›", "Forward (→)", () => this.turn(1)),
      this.number,
    );
    const on = (target, type, listener, capture) =>
      target.addEventListener(type, listener, { capture, signal: this.life.signal });
    on(window, "keydown", (event) => this.onKey(event), true);
    on(dialog, "click", (event) => this.onClick(event), true);
    for (const type of ["contextmenu", "keydown"]) on(dialog, type, (event) => event.stopPropagation());
    on(document, "fullscreenchange", () => document.fullscreenElement || dialog.close()); // the browser took Esc
    on(dialog, "close", () => setTimeout(() => this.end())); // after the figures have heard of it
    document.body.append(dialog);
    dialog.showModal();
    const { activeCell } = panel.content;
    this.go(this.deck.findIndex((cells) => cells.includes(activeCell)));
  }

  // The next slide is laid out unseen, so that it is ready when its turn comes.
  go(index) {
    this.index = Math.max(0, Math.min(index, this.deck.length - 1));
    this.deck.forEach((cells, n) => {
      const near = n === this.index || n === this.index + 1;
      if (near) this.slides[n] ??= new Slide(cells, this.panel, this.lab, this.dialog);
      if (this.slides[n]) Object.assign(this.slides[n].node, { hidden: !near, inert: n !== this.index });
    });
    this.number.textContent = `${this.index + 1} / ${this.deck.length}`;
    this.dialog.focus();
  }

  turn(direction, wholeSlide) {
    const [forward, { beats }] = [direction > 0, this.slides[this.index]];
    const beat = forward ? beats.find(({ done }) => !done) : beats.findLast(({ done }) => done);
    if (beat && !wholeSlide) beat.set(forward);
    else if (this.deck[this.index + direction]) {
      this.go(this.index + direction);
      if (!forward) this.slides[this.index].revealAll(); // even one that was skipped is met from its end
    }
    this.dialog.focus();
  }

  onKey(event) {
    const { key, target, shiftKey } = event;
    const isKept = Object.entries(KEPT).some(([control, keys]) => target.closest(control) && keys.test(key));
    if (isKept && !this.dialog.matches(".patrec-blank")) return;
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey || /^(Tab|Escape|Shift|F1\d)$/.test(key)) return;
    event.preventDefault(); // a clicker's "start" button sends F5, which would reload the page
    if (this.dialog.matches(".patrec-blank") || /^[b.]$/i.test(key)) this.dialog.classList.toggle("patrec-blank");
    else if (key === " " && shiftKey) this.turn(-1);
    else if (key in TURNS) this.turn(TURNS[key], shiftKey);
    else if (key === "Home" || key === "End") this.go(key === "End" ? Infinity : 0);
  }

  onClick(event) {
    this.dialog.classList.remove("patrec-blank");
    // A link would open behind the show.
    if (event.target.closest("a")) {
      event.preventDefault();
      event.stopPropagation();
    }
    // After a click with the mouse, Space should go on, and not press the same thing again.
    if (event.detail && event.target.closest("button, summary, [type=checkbox]")) this.dialog.focus();
  }

  end() {
    this.life.abort();
    for (const slide of this.slides) slide?.dispose();
    this.dialog.remove();
    if (document.fullscreenElement) document.exitFullscreen();
    const { content } = this.panel;
    content.activeCellIndex = content.widgets.indexOf(this.deck[this.index][0]);
    content.scrollToItem(content.activeCellIndex, "start");
    content.activate();
  }
}

export function activate(app, notebooks, lab) {
  const present = async (panel = notebooks.currentWidget) => {
    await document.documentElement.requestFullscreen?.().catch(() => {}); // a window will do, if that is refused
    if (!document.querySelector(".patrec-show")) new Show(panel, lab);
  };
  app.commands.addCommand("patrec:present", { label: "Present", execute: () => present() });

  forEvery(notebooks, (panel) => {
    const item = new lab.Widget();
    const title = "Show this notebook as slides, from the cell that you are in";
    item.addClass("patrec-present");
    item.node.append(element("button", { textContent: "Present", title, onclick: () => present(panel) }));
    panel.toolbar.insertAfter("cellType", "patrec-present", item);
    const update = () => item.setHidden(!deck(panel.content).length);
    panel.model.contentChanged.connect(update, panel);
    update();
  });
}

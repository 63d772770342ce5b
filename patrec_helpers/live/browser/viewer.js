// A figure's picture and readout. They follow the controls at once, on frames that were fetched ahead if possible.
import { Controls, keepKeys } from "./controls.js";
import { address, Frames } from "./frames.js";
import { element, Grip } from "./grips.js";
import { Pad } from "./pad.js";
import { Steps } from "./steps.js";
import { remember } from "./still.js";

const SHOW = ".patrec-show";
const SETTLE = 60; // milliseconds
const WAITING = "Waiting for the kernel. If a cell is running, wait for it or stop it. If not, run all cells again.";

class Viewer {
  grips = [];
  hovered = [];
  focused = [];
  along = [];
  quiet = false;

  constructor(model, el, controls, signal) {
    Object.assign(this, { model, controls, signal, plan: model.get("plan"), frames: new Frames(model) });
    this.steps = new Steps(this.plan.steps, controls, (moves) => this.moving(moves));
    this.at = controls.at;
    this.heading = this.at.map(() => 0);
    this.image = element("img", { alt: this.plan.name, draggable: false, onload: () => this.loaded() });
    this.stage = element("div", { className: "patrec-stage", style: `aspect-ratio:${this.plan.ratio}` });
    this.readout = element("div", { className: "patrec-readout", role: "status" });
    this.stage.append(this.image, element("p", { className: "patrec-waiting", textContent: WAITING }));
    el.classList.add("patrec-viewer");
    this.readout.style.setProperty("--lines", this.plan.lines);
    el.append(this.stage, this.readout);

    const receive = (message, buffers) => {
      this.frames.receive(message, buffers);
      this.moving(() => controls.adopt(message.moved ?? {}));
    };
    model.on("msg:custom", receive);
    const { frame, picture } = model.get("first");
    if (frame) this.frames.receive({ epoch: 0, frames: [frame] }, [picture]);
    controls.watch(() => this.update(), signal);
    const resizes = new ResizeObserver(() => !this.panel && el.isConnected && this.join(el.closest(".patrec-live")));
    resizes.observe(this.stage);
    const retries = setInterval(() => this.frames.waiting.size && this.update(), 2000);
    signal.addEventListener("abort", () => {
      model.off("msg:custom", receive);
      resizes.disconnect();
      clearInterval(retries);
      clearTimeout(this.settling);
      this.frames.clear();
    });
    this.update();
  }

  // Move several controls, and look for a picture only afterwards.
  moving(moves) {
    this.quiet = true;
    moves();
    this.quiet = false;
    this.update();
  }

  update() {
    // A slide show has a viewer of its own, and the one behind it rests.
    if (this.quiet || (this.panel && this.panel.closest(SHOW) !== document.querySelector(SHOW))) return;
    const at = this.controls.at;
    this.heading = at.map((place, i) => Math.sign(place - this.at[i]) || this.heading[i]);
    this.at = at;
    this.choose();
    const { frames, steps } = this;
    frames.fetch(at, () => (steps.route.length ? steps.route : frames.around(at, this.along, this.heading)));
    steps.mark();
    this.annotate();
  }

  // Show the exact frame or else, until it comes, one that is nearer than the one on show.
  choose() {
    const [frame, { coming, at, frames }] = [this.frames.nearest(this.at), this];
    if (!frame || frame === coming || coming !== this.shown) return;
    const outdated = !coming || coming.epoch !== frame.epoch || !this.plan.ahead;
    if (!outdated && frames.distance(frame.at, at) >= frames.distance(coming.at, at)) return;
    this.coming = frame;
    this.image.src = address(frame.bytes);
  }

  // The words change together with the picture, so that they always belong to it.
  loaded() {
    this.shown = this.coming;
    this.readout.innerHTML = this.shown.readout;
    if (!document.querySelector(SHOW)) remember(this.plan, this.shown);
    if (this.panel) this.controls.describe(this.panel);
    this.update();
  }

  annotate() {
    const { shown, stage, controls } = this;
    const pressed = this.frames.waiting.has(this.lastPress);
    stage.ariaBusy = pressed || !shown || shown.epoch !== this.frames.epoch || `${shown.at}` !== `${this.at}`;
    if (!shown) return;
    const hand = {
      hold: (slots) => this.hold({ hovered: slots }),
      moving: (moves) => this.moving(moves),
      all: this.grips,
    };
    const kinds = shown.grips.map((plan) => (plan.pen ? Pad : Grip));
    const same = this.grips.findIndex((grip, n) => grip.constructor !== kinds[n]);
    for (const grip of same < 0 ? [] : this.grips.splice(same)) for (const node of grip.nodes) node.remove();
    shown.grips.forEach((plan, n) => {
      this.grips[n] ??= plan.pen ? new Pad(stage, this.frames) : new Grip(stage, controls, hand);
      this.grips[n].show(plan, shown.at);
    });
  }

  get inHand() {
    return this.hovered.length ? this.hovered : this.focused;
  }

  // Draw ahead once the hand has stayed a moment: not for one that passes by, nor in the way of its first move.
  hold(near) {
    const before = `${this.inHand}`;
    Object.assign(this, near);
    if (`${this.inHand}` === before) return;
    this.along = [];
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.along = this.inHand;
      this.update();
    }, SETTLE);
  }

  // Once the viewer is in the page, watch which slider the reader is near.
  join(panel) {
    const { controls, signal } = this;
    const row = panel.querySelector(".patrec-controls");
    const on = (type, listener) => row.addEventListener(type, listener, { capture: true, signal });
    this.panel = panel;
    on("pointerover", ({ target }) => this.hold({ hovered: controls.under(target) }));
    on("pointerleave", ({ target }) => target === row && this.hold({ hovered: [] }));
    on("focusin", ({ target }) => this.hold({ focused: controls.under(target) }));
    on("focusout", () => this.hold({ focused: [] }));
    on("click", (event) => {
      // An action, unlike a preset, would happen twice on a double click.
      if (event.detail === 2 && event.target.closest(".patrec-action")) event.stopPropagation();
      else if (event.target.closest("button")) this.model.send({ now: controls.takeMoves() });
    });
    // A button may change what the browser cannot see. The answer to an empty message shows that the kernel has acted.
    const afterPress = ({ target }) => {
      if (!target.closest("button")) return;
      this.lastPress = this.frames.send({});
      this.annotate();
    };
    row.addEventListener("click", afterPress, { signal });
    if (panel.closest(SHOW)) {
      this.model.send({ show: true });
      panel.closest(SHOW).addEventListener("close", () => this.model.send({ now: controls.takeMoves(), show: false }));
    }
    this.steps.join(panel, signal);
    this.steps.mark();
    controls.describe(panel);
    keepKeys(panel, signal);
  }
}

export default {
  async render({ model, el }) {
    const life = new AbortController();
    new Viewer(model, el, await Controls.find(model), life.signal);
    return () => life.abort();
  },
};

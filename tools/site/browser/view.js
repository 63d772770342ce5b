// What the reader sees of a figure. The picture, the readout, the controls and the handles change together.
import { Grip } from "../../../patrec_helpers/live/browser/grips.js";

export class View {
  // `hand` is what a `Grip` needs of the figure.
  constructor(root, dials, steps, hand) {
    Object.assign(this, { root, dials, steps, hand });
    this.inputs = [...root.querySelectorAll("[data-slot]")];
    this.stages = [...root.querySelectorAll(".patrec-stage")].map((node) => ({ node, grips: [] }));
    [this.readout, this.remark] = [".patrec-readout", ".remark"].map((part) => root.querySelector(part));
  }

  // `forced` has the slots of the dials that the reader did not ask to move, and `held` those still in their hand.
  show(frame, image, forced = [], held = []) {
    if (image) {
      for (const { node } of this.stages) node.querySelector("img").src = image.src;
      this.readout.parentNode.style.minHeight = `${this.readout.parentNode.offsetHeight}px`;
      this.readout.innerHTML = frame.readout;
    }
    for (const input of this.inputs) {
      const [slot, label] = [Number(input.dataset.slot), input.parentNode];
      if (!held.includes(slot)) input[input.type === "checkbox" ? "checked" : "value"] = frame.at[slot];
      if (input.type === "range") {
        label.querySelector(".value").textContent = input.ariaValueText = this.dials[slot].texts[frame.at[slot]];
      }
      if (forced.includes(slot)) label.animate({ background: ["#f5b400aa", "#f5b400aa", "transparent"] }, 1800);
    }
    this.root.querySelectorAll("[data-step]").forEach((button, n) => {
      button.ariaPressed = `${this.steps[n]}` === `${frame.at}`;
    });
    for (const { node, grips } of this.stages) {
      for (const grip of grips.splice(frame.grips.length)) for (const part of grip.nodes) part.remove();
      frame.grips.forEach((plan, n) => {
        grips[n] ??= new Grip(node, this.hand, { ...this.hand, all: grips });
        grips[n].show(plan, frame.at);
      });
    }
    if (forced.length) this.say(`That combination is not on this site, so ${this.moves(frame, forced)}.`);
  }

  moves(frame, slots) {
    const move = (slot) => {
      const { kind, label, texts } = this.dials[slot];
      if (kind === "tick") return `“${label}” is now ${frame.at[slot] ? "on" : "off"}`;
      return label && kind !== "seed" ? `${label} is now ${texts[frame.at[slot]]}` : "the data have changed";
    };
    return new Intl.ListFormat("en-GB").format(new Set(slots.map(move)));
  }

  say(words) {
    this.remark.textContent = words;
  }
}

// The ipywidgets controls of a figure, seen as positions among their values.

export class Controls {
  static async find(model) {
    const { controls, links } = model.get("plan");
    const get = (id) => model.widget_manager.get_model(id);
    await Promise.all(links.map(get)); // Colab makes a play button's link only if somebody asks for it
    return new Controls(controls, await Promise.all(controls.map((one) => get(one.model))));
  }

  constructor(plans, models) {
    this.plans = plans;
    this.models = models;
    this.touched = new Set();
    this.lagging = new Set();
  }

  get at() {
    return this.models.map((model) => {
      if (model.has("index")) return Math.round(model.get("index"));
      if (!model.has("min")) return Number(model.get("value"));
      return Math.round((model.get("value") - model.get("min")) / model.get("step"));
    });
  }

  slot(key) {
    return this.plans.findIndex((plan) => plan.key === key);
  }

  state(i, place) {
    const model = this.models[i];
    if (model.has("index")) return { index: place };
    return { value: model.has("min") ? Number(this.plans[i].texts[place]) : Boolean(place) };
  }

  // A move by the reader, which the kernel has to hear of.
  move(i, place) {
    if (place === this.at[i]) return;
    this.models[i].set(this.state(i, place));
    this.models[i].save_changes();
  }

  // Moves by the kernel, all at once. Their own messages come one by one, with settings between that nobody chose.
  adopt(moved) {
    for (const [key, place] of Object.entries(moved)) {
      const i = this.slot(key);
      // The reader's last move may have been sent after the click, and would undo it. Then have the last word.
      if (this.lagging.delete(i)) this.move(i, place);
      else this.models[i].set_state(this.state(i, place));
      this.touched.delete(i);
    }
  }

  // The controls that the reader has moved since this was last asked.
  takeMoves() {
    const moves = [...this.touched].map((i) => [this.plans[i].key, this.at[i]]);
    this.lagging = new Set([...this.lagging, ...this.touched]);
    this.touched.clear();
    return Object.fromEntries(moves);
  }

  watch(changed, signal) {
    this.models.forEach((model, i) => {
      const onChange = () => {
        this.touched.add(i);
        changed();
      };
      model.on("change:value change:index", onChange);
      signal.addEventListener("abort", () => model.off(null, onChange));
    });
  }

  // The control that an element of the page belongs to, as a list of none or one.
  under(element) {
    return this.plans.flatMap((plan, i) => (plan.slides && element?.closest(`.patrec-control-${i}`) ? [i] : []));
  }

  // Give the sliders names for a screen reader. A number typed beside listed steps would be ignored, so allow none.
  describe(panel) {
    const at = this.at;
    this.plans.forEach((plan, i) => {
      const node = panel.querySelector(`.patrec-control-${i}`);
      const knob = node?.querySelector(".noUi-handle");
      knob?.setAttribute("aria-label", plan.label);
      knob?.setAttribute("aria-valuetext", plan.texts[at[i]]);
      if (!this.models[i].has("index")) return;
      node?.querySelector("[contenteditable]")?.removeAttribute("contenteditable");
      roundPlaces(node?.querySelector(".noUi-target")?.noUiSlider);
    });
  }
}

// Colab's slider over listed steps reports places such as 2.9999999, for which neither it nor the kernel has a value.
function roundPlaces(slider) {
  if (slider?.options.format.to(0.1)) slider.updateOptions({ format: { from: Number, to: Math.round } });
}

// Plain keys in a figure are the figure's: "m" must not turn the cell into Markdown. Saving and running still work.
export function keepKeys(panel, signal) {
  const onKey = ({ target, key, ctrlKey, metaKey, altKey, shiftKey }) => {
    const notebooks = ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
    if (panel.contains(target)) target.toggleAttribute("data-lm-suppress-shortcuts", !notebooks);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}

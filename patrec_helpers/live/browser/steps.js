// The numbered buttons of "Try this". One glides the controls to its setting, and only then reaches the kernel.

const STOPS = 20; // on the way
const PAUSE = 30; // milliseconds at each

export class Steps {
  route = []; // the settings that the glide has still to pass

  // `moving` wraps the moves to one setting.
  constructor(settings, controls, moving) {
    Object.assign(this, { settings, controls, moving });
  }

  join(panel, signal) {
    const on = (type, listener) => panel.addEventListener(type, listener, { capture: true, signal });
    this.panel = panel;
    on("pointerdown", () => this.stop());
    on("keydown", () => this.stop());
    on("click", (event) => {
      if (this.arriving || !event.target.closest("button")) return;
      this.stop();
      this.chosen = this.buttons.indexOf(event.target.closest("button"));
      if (this.chosen < 0) return this.mark();
      this.setOut();
      if (!this.route.length) return; // already there, so this click goes on to the kernel
      event.stopPropagation();
      this.timer = setInterval(() => this.glide(), (PAUSE * STOPS) / Math.max(this.route.length, STOPS / 4));
    });
    signal.addEventListener("abort", () => this.stop());
  }

  get buttons() {
    return [...(this.panel?.querySelectorAll(".patrec-step") ?? [])];
  }

  setOut() {
    const [from, to] = [this.controls.at, this.settings[this.chosen]];
    const stops = matchMedia("(prefers-reduced-motion)").matches ? 1 : STOPS;
    const between = (share) =>
      to.map((end, i) => (this.controls.plans[i].slides ? Math.round(from[i] + share * (end - from[i])) : end));
    const route = Array.from({ length: stops }, (_, n) => between((n + 1) / stops));
    this.route = route.filter((at, n) => `${at}` !== `${route[n - 1]}`);
    this.advance();
  }

  advance() {
    const at = this.route.shift();
    this.moving(() => at.forEach((place, i) => void this.controls.move(i, place)));
  }

  glide() {
    this.advance();
    if (this.route.length) return;
    this.stop();
    this.arriving = true;
    this.buttons[this.chosen].click(); // the kernel sets what the browser cannot see, such as a seed
    this.arriving = false;
  }

  stop() {
    clearInterval(this.timer);
    this.route = [];
  }

  // The button stays lit until the reader moves away from its setting.
  mark() {
    const there = this.route.length > 0 || `${this.controls.at}` === `${this.settings[this.chosen]}`;
    this.buttons.forEach((button, n) => {
      button.ariaLabel = `Step ${n + 1}`;
      button.ariaPressed = there && n === this.chosen;
    });
  }
}

// A live figure with no kernel. Whatever the reader does, it goes to one of the frames that were drawn.
import { Drawn } from "./drawn.js";
import { Files } from "./files.js";
import { View } from "./view.js";

const GLIDE = { frames: 16, milliseconds: 700 };
const PLAY = 900; // milliseconds for each frame, at most
const LONGEST_PLAY = 15000;
const AHEAD = 3; // frames to fetch on each side of a moving slider
const OFFLINE = "That picture did not load. Check your connection, then try again.";

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Figure {
  turn = 0; // goes up at each move of the reader's, and so ends a glide or a play
  asked = 0;
  arrived = 0;

  constructor(root) {
    const { folder, index, dials, steps, first } = JSON.parse(root.dataset.figure);
    Object.assign(this, { root, index, dials, steps, files: new Files(folder), shown: first, goal: first });
    this.view = new View(root, dials, steps, this.hand());
    this.view.show(first);
    root.addEventListener("pointerdown", () => this.touch(true));
    root.addEventListener("keydown", () => this.touch(false));
    root.addEventListener("input", ({ target }) => this.input(target));
    root.addEventListener("click", ({ target }) => target.matches("button") && this.click(target));
    for (const type of ["pointermove", "focusin"]) root.addEventListener(type, () => this.load(), { once: true });
  }

  hand() {
    const figure = this;
    let change = {};
    return {
      plans: this.dials,
      get at() {
        return figure.shown.at;
      },
      slot: (key) => this.dials.findIndex((dial) => dial.key === key),
      move: (slot, place) => Object.assign(change, { [slot]: place }),
      hold: () => {},
      moving: (moves) => {
        change = {};
        moves();
        this.slide(change);
      },
    };
  }

  touch(pointing) {
    this.pointing = pointing;
    this.view.say("");
  }

  load() {
    if (!this.loading) {
      this.loading = this.files.script(this.index).then((data) => new Drawn(this.dials, data));
      this.loading.catch(() => {
        this.loading = null;
      });
    }
    return this.loading;
  }

  // Do something for the reader. If a file does not come, the controls go back to the picture on show.
  async act(task) {
    const turn = ++this.turn;
    const current = () => turn === this.turn;
    for (const button of this.root.querySelectorAll("[data-play]")) this.setPlaying(button, false);
    this.root.ariaBusy = true;
    this.root.classList.add("waiting");
    try {
      const drawn = await this.load();
      if (current()) await task(drawn, current);
    } catch (problem) {
      if (!(problem instanceof Event)) throw problem;
      if (current()) {
        this.arrived = ++this.asked;
        this.goal = this.shown;
        this.view.show(this.shown);
        this.view.say(OFFLINE);
      }
    } finally {
      if (current()) {
        this.root.ariaBusy = false;
        this.root.classList.remove("waiting");
      }
    }
  }

  // Show a frame once its picture is here, unless a later one has come first. `wanted` is what the reader asked for.
  async go(frame = this.goal, wanted = frame.at, free = []) {
    const number = ++this.asked;
    const forced = [...wanted.keys()].filter((slot) => frame.at[slot] !== wanted[slot] && !free.includes(slot));
    this.goal = frame;
    const image = await this.files.picture(frame);
    if (number < this.arrived) return;
    [this.shown, this.arrived] = [frame, number];
    if (this.view.remark.textContent === OFFLINE) this.view.say("");
    this.view.show(frame, image, forced, frame === this.goal ? [] : free);
    if (frame === this.goal) this.root.classList.remove("waiting");
  }

  input(input) {
    const [slot, place] = [Number(input.dataset.slot), Number(input.type === "checkbox" ? input.checked : input.value)];
    if (input.type === "range" && this.pointing) return this.slide({ [slot]: place });
    this.act((drawn) => {
      const wanted = this.goal.at.with(slot, place);
      if (input.type !== "range") return this.go(drawn.choose(wanted, slot), wanted);
      const frame = drawn.nudge(this.goal.at, slot, place);
      input.value = frame.at[slot]; // the next key counts from here
      return this.along(drawn, frame, wanted, [slot]);
    });
  }

  slide(change) {
    this.act((drawn) => {
      const [wanted, slots] = [Object.assign([...this.goal.at], change), Object.keys(change).map(Number)];
      return this.along(drawn, drawn.slide(wanted, slots), wanted, slots);
    });
  }

  along(drawn, frame, wanted, slots) {
    const going = this.go(frame, wanted, slots);
    const gap = (other) => drawn.distance(other.at, frame.at);
    const around = drawn.sweep(frame.at, slots).toSorted((one, other) => gap(one) - gap(other));
    for (const other of around.slice(0, 2 * AHEAD + 1)) this.files.picture(other);
    return going;
  }

  click(button) {
    const { step, counter, play, button: label } = button.dataset;
    const stopping = button.ariaPressed === "true";
    this.act((drawn, current) => {
      const at = this.goal.at;
      if (step) return this.glide(drawn.route(at, this.steps[step], GLIDE.frames), current);
      if (counter) return this.go(drawn.resample(at, Number(counter)), at, [Number(counter)]);
      if (label) return this.go(...drawn.press(at, label));
      if (!stopping) return this.play(drawn, button, Number(play), current);
    });
  }

  // On a slow line, a frame that comes too late is passed over.
  async glide(route, current) {
    const way = matchMedia("(prefers-reduced-motion)").matches ? [] : [...new Set(route)].slice(0, -1);
    for (const frame of [route.at(-1), ...way]) this.files.picture(frame);
    for (const frame of way) {
      this.go(frame).catch(() => {});
      await pause(GLIDE.milliseconds / Math.max(way.length, 4));
      if (!current()) return;
    }
    await this.go(route.at(-1));
  }

  async play(drawn, button, slot, current) {
    const all = drawn.sweep(this.goal.at, [slot]).toSorted((one, other) => one.at[slot] - other.at[slot]);
    const rest = all.filter((frame) => frame.at[slot] > this.goal.at[slot]);
    this.setPlaying(button, true);
    this.root.ariaBusy = false;
    try {
      for (const frame of rest.length ? rest : all) {
        await this.along(drawn, frame, this.goal.at, [slot]);
        if (frame !== all.at(-1)) await pause(Math.min(PLAY, LONGEST_PLAY / all.length));
        if (!current()) return;
      }
    } finally {
      if (current()) this.setPlaying(button, false);
    }
  }

  setPlaying(button, playing) {
    Object.assign(button, { ariaPressed: playing, textContent: playing ? "Pause" : "Play" });
  }
}

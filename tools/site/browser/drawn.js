// The settings of a figure that were drawn, and which of them comes nearest to what the reader asks for.
// A setting has the place of each dial among its values, and a slot is the number of a dial.

// How much it matters that a dial is not where the reader left it. A slider also counts how far it is.
const WEIGHTS = { state: 100, list: 4, tick: 4, slider: 0.3, seed: 0.2 };

export const least = (items, cost) => {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
};

export class Drawn {
  sweeps = new Map();

  constructor(dials, { frames, columns, buttons }) {
    const unpack = ([key, [x, y]]) => [key, columns[x].map((across, n) => [across, columns[y][n]])];
    for (const grip of frames.flatMap((frame) => frame.grips)) {
      grip.tracks = Object.fromEntries(Object.entries(grip.tracks).map(unpack));
    }
    Object.assign(this, { dials, frames, buttons, named: new Map(frames.map((frame) => [`${frame.at}`, frame])) });
  }

  distance(one, other) {
    return this.dials.reduce((sum, { kind, texts }, slot) => {
      const gap = Math.abs(one[slot] - other[slot]);
      return sum + (gap && WEIGHTS[kind] + (kind === "slider" ? gap / texts.length : 0));
    }, 0);
  }

  nearest(at, frames = this.frames) {
    return least(frames, (frame) => this.distance(frame.at, at));
  }

  // The frames that differ only in these sliders, have all their stops, and have the other dials nearest to `at`.
  sweep(at, slots) {
    const only = (setting, inside) => setting.map((place, slot) => (slots.includes(slot) === inside ? place : 0));
    if (!this.sweeps.has(`${slots}`)) {
      const groups = [...Map.groupBy(this.frames, (frame) => `${only(frame.at, false)}`).values()];
      const ends = (slot) => [0, this.dials[slot].texts.length - 1];
      const [a, b] = slots;
      const needed = slots.length > 1 ? ends(a).flatMap((x) => ends(b).map((y) => [x, y])) : this.dials[a].stops;
      const has = (group, places) => group.some((frame) => `${slots.map((slot) => frame.at[slot])}` === `${places}`);
      const whole = groups.filter((group) => needed.every((places) => has(group, places)));
      this.sweeps.set(`${slots}`, whole.length ? whole : [this.frames]); // a draft has none
    }
    return least(this.sweeps.get(`${slots}`), ([frame]) => this.distance(only(frame.at, false), only(at, false)));
  }

  // Sliders are dragged to the places in `at`.
  slide(at, slots) {
    const gap = (frame, slot) => (frame.at[slot] - at[slot]) / this.dials[slot].texts.length;
    return least(this.sweep(at, slots), (frame) => Math.hypot(...slots.map((slot) => gap(frame, slot))));
  }

  // A slider goes one way, as with an arrow key, to `place` or the first frame beyond it.
  nudge(at, slot, place) {
    const beyond = (frame) => (frame.at[slot] - place) * (place < at[slot] ? -1 : 1);
    const frames = this.sweep(at, [slot]).filter((frame) => beyond(frame) >= 0);
    return least(frames, beyond) ?? this.slide(at.with(slot, place), [slot]);
  }

  choose(at, slot) {
    const frames = this.frames.filter((frame) => frame.at[slot] === at[slot]);
    return this.nearest(at, frames);
  }

  // The next sample, with the other dials as they are if there is one.
  resample(at, slot) {
    const count = this.dials[slot].texts.length;
    const turns = (frame) => (frame.at[slot] - at[slot] + count) % count;
    return least(this.frames.filter(turns), (frame) => this.distance(frame.at, at) + 1e-6 * turns(frame));
  }

  // Where a button leads from `at`, and the nearest frame among all to which it can lead.
  press(at, label) {
    const changes = this.buttons[label];
    const after = (setting, n) => Object.assign([...setting], changes[n] ?? changes[0]);
    const wanted = after(at, this.frames.indexOf(this.named.get(`${at}`)));
    const results = this.frames.flatMap((frame, n) => this.named.get(`${after(frame.at, n)}`) ?? []);
    return [this.nearest(wanted, results), wanted];
  }

  // Frames on the way, in which no slider turns back.
  route(from, to, count) {
    const slides = (slot) => this.dials[slot].kind === "slider";
    const route = [];
    for (let n = 1; n <= count; n++) {
      const last = route.at(-1)?.at ?? from;
      const between = (place, slot) =>
        slides(slot) ? (place - last[slot]) * (to[slot] - place) >= 0 : place === to[slot];
      const aim = to.map((end, slot) => (slides(slot) ? end + (1 - n / count) * (from[slot] - end) : end));
      const gap = (place, slot) => (place - aim[slot]) / this.dials[slot].texts.length;
      const ahead = this.frames.filter((frame) => frame.at.every(between));
      route.push(least(ahead, (frame) => Math.hypot(...frame.at.map(gap))));
    }
    return route;
  }
}

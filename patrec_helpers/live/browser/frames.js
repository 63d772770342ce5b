// The frames that a viewer has, and those that it asks the kernel for. viewer.py describes the messages.

const MOST_AHEAD = 200; // frames around one setting
const BATCH = 4;
const MOST_MESSAGES = 6;
const NEAR = 25; // With a round trip under so many milliseconds, the exact frame comes soonest if it has the kernel alone.
const PATIENCE = 6000; // After so many milliseconds, a message counts as lost.

// Every widget has its own copy of this script, so what the figures share hangs on the page.
globalThis.patrec ??= { kept: new Set(), bytes: 0, mostBytes: 48e6, stills: new Map() };
export const page = globalThis.patrec;

// A data address loads several times as fast as a blob's, which has to come from another of the browser's processes.
export function address(bytes) {
  const base64 = bytes.toBase64?.() ?? btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `data:image/jpeg;base64,${base64}`;
}

function forget(frame) {
  if (!page.kept.delete(frame)) return;
  page.bytes -= frame.bytes.length;
  frame.home.delete(`${frame.at}`);
}

export class Frames {
  frames = new Map(); // by setting
  waiting = new Map(); // the messages that have no answer yet, by id
  epoch = 0;
  roundTrip = Infinity;
  largest = 0; // frame, in bytes

  constructor(model) {
    this.model = model;
    this.plan = model.get("plan");
  }

  send(content, settings = [], urgent = false) {
    const id = Math.random();
    this.waiting.set(id, { asked: settings.map(String), urgent, sent: performance.now() });
    this.model.send({ ...content, id });
    return id;
  }

  receive({ id, epoch, spent, frames }, buffers) {
    const sent = this.waiting.get(id)?.sent;
    this.waiting.delete(id);
    if (sent) this.roundTrip = Math.min(this.roundTrip, performance.now() - sent - spent);
    if (epoch !== this.epoch || (frames.length && !this.plan.ahead)) this.clear();
    this.epoch = epoch;
    frames.forEach((frame, i) => {
      const bytes = new Uint8Array(buffers[i].buffer, buffers[i].byteOffset, buffers[i].byteLength);
      this.keep({ ...frame, epoch, bytes, home: this.frames });
    });
  }

  keep(frame) {
    forget(this.frames.get(`${frame.at}`));
    this.frames.set(`${frame.at}`, frame);
    page.kept.add(frame);
    page.bytes += frame.bytes.length;
    this.largest = Math.max(this.largest, frame.bytes.length);
    for (const oldest of page.kept) {
      if (page.bytes <= page.mostBytes) break;
      forget(oldest);
    }
  }

  clear() {
    this.frames.forEach(forget);
  }

  // How unlike two settings are. Another entry of a drop-down list is further than any move of the sliders.
  distance(one, other) {
    const gap = ({ slides, texts }, i) => Math.abs(one[i] - other[i]) * (slides ? 1 / texts.length : 100);
    return this.plan.controls.map(gap).reduce((sum, each) => sum + each, 0);
  }

  nearest(at) {
    const nearer = (best, frame) => (best && this.distance(best.at, at) <= this.distance(frame.at, at) ? best : frame);
    return this.frames.get(`${at}`) ?? [...this.frames.values()].reduce(nearer, undefined);
  }

  // The settings around `at` along one or two controls, the nearest first. Those in the direction of travel are nearer.
  around(at, along, heading) {
    if (!along.length) return [];
    const reach = along.length === 1 ? MOST_AHEAD : 5;
    let found = [{ at, far: 0 }];
    for (const i of along) {
      const places = this.plan.controls[i].texts.map((_, place) => place);
      const cost = (step) => (step * heading[i] > 0 ? step : 1.5 * step) ** 2;
      found = places
        .filter((place) => Math.abs(place - at[i]) <= reach)
        .flatMap((place) => found.map((one) => ({ at: one.at.with(i, place), far: one.far + cost(place - at[i]) })));
    }
    return found
      .sort((a, b) => a.far - b.far)
      .slice(0, Math.min(MOST_AHEAD, page.mostBytes / 3 / this.largest)) // or they would push each other out
      .map((one) => one.at);
  }

  // Ask for the frame at `at` and, if the figure allows it, for those that `likely()` lists.
  fetch(at, likely) {
    for (const [id, { sent }] of this.waiting) if (performance.now() - sent > PATIENCE) this.waiting.delete(id);
    const messages = () => [...this.waiting.values()];
    const lacks = (one) => !this.frames.has(`${one}`) && !messages().some(({ asked }) => asked.includes(`${one}`));
    if (lacks(at) && !messages().some(({ urgent }) => urgent)) this.send({ ask: [at] }, [at], true);

    // Enough messages to keep the kernel busy, and no more, since the next urgent one has to wait behind them.
    const room = Math.min(MOST_MESSAGES, 1 + Math.ceil(this.roundTrip / NEAR));
    if (!this.plan.ahead || this.waiting.size >= room) return;
    if (this.roundTrip < NEAR && !this.frames.has(`${at}`)) return;
    const wanted = likely().filter(lacks);
    while (wanted.length && this.waiting.size < room) {
      const ask = wanted.splice(0, BATCH);
      this.send({ ask }, ask);
    }
  }
}

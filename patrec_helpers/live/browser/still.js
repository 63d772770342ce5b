// A frame as plain HTML, which needs no kernel. The course's extension shows it when the kernel has gone, and saves it.
import { address, page } from "./frames.js";
import { element } from "./grips.js";

const MOST_STILLS = 200;

function html({ name, controls }, { at, bytes, readout }) {
  const settings = controls.map(({ label, texts, slides }, i) => {
    const setting = element("span", { style: "display:inline-block; margin-right:2em" });
    const slider = element("input", { type: "range", disabled: true, max: texts.length - 1, defaultValue: at[i] });
    setting.append(`${label} `, slides ? slider : "", ` ${texts[at[i]]}`);
    return setting.outerHTML;
  });
  const image = element("img", { src: address(bytes), alt: name, width: 1000 });
  return `<p style="color:gray">${settings.join("")}</p>${image.outerHTML}<p>${readout}</p>`;
}

export function remember(plan, { at, bytes, readout, moved }) {
  page.stills.delete(plan.panel);
  page.stills.set(plan.panel, { moved, html: () => html(plan, { at, bytes, readout }) });
  if (page.stills.size > MOST_STILLS) page.stills.delete(page.stills.keys().next().value);
}

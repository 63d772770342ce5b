// Bring a page to life.
import { element } from "../../../patrec_helpers/live/browser/grips.js";
import { Figure } from "./figure.js";
import { judge } from "./judge.js";

function answerForm(form) {
  const [inputs, marks, messages] = ["input, select", ".grade", "[data-say]"].map((part) => [
    ...form.querySelectorAll(part),
  ]);
  const card = form.querySelector(".verdict");
  const show = ([heading, colour], say, remarks) => {
    card.style.setProperty("--tint", colour);
    card.firstChild.textContent = heading;
    for (const message of messages) message.hidden = !say.includes(message.dataset.say);
    for (const [n, mark] of marks.entries()) mark.textContent = remarks[n] ?? "";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const [texts, key] = [inputs.map((input) => input.value), JSON.parse(form.dataset.key)];
    const verdict = judge(texts, key);
    show(key.looks[verdict.status], verdict.say, verdict.marks);
  };
  // A verdict is about the answer that was checked, so it goes when that changes.
  form.oninput = ({ target }) => {
    const others = marks.map((mark, n) => (inputs[n] === target ? "" : mark.textContent));
    show(["", ""], [], others);
  };
}

// On a phone a wide picture scrolls sideways, so that its labels can be read. This shows all of it at once.
function zoomButton(picture) {
  const labels = ["Swipe sideways, or tap here to see it all", "Tap here to enlarge it"];
  const button = element("button", { className: "zoom", textContent: labels[0] });
  button.onclick = (event) => {
    event.stopPropagation();
    button.textContent = labels[Number(picture.classList.toggle("whole"))];
  };
  picture.after(button);
  const grip = picture.querySelector(".patrec-grip");
  if (grip) picture.scrollLeft = grip.offsetLeft - picture.clientWidth / 2;
}

// What a search quotes of a page: its prose.
function prose(html, anchor) {
  const article = new DOMParser().parseFromString(html, "text/html").querySelector("article");
  const clutter = ".headerlink, .patrec-live, .paper, .in-notebook, .toctree-wrapper, script, style";
  for (const node of article.querySelectorAll(clutter)) node.remove();
  for (const formula of article.querySelectorAll("[data-plain]")) formula.textContent = formula.dataset.plain;
  for (const block of article.querySelectorAll("summary, td, th")) block.append(" ");
  return ((anchor && article.querySelector(`[id="${anchor.slice(1)}"]`)) || article).textContent.replace(/\s+/g, " ");
}

document.addEventListener("DOMContentLoaded", () => {
  const each = (selector, start) => document.querySelectorAll(selector).forEach((node) => void start(node));
  each(".patrec-live", (root) => new Figure(root));
  each("form.paper", answerForm);
  each(".picture.scrolls", zoomButton);
  // biome-ignore lint/correctness/noUndeclaredVariables: Sphinx declares it, on the search page only.
  if (typeof Search !== "undefined") Search.htmlToText = prose;
});

// Give a slide the largest type at which all of it is in view, even with its longest answer unfolded.

// Type sizes, as shares of the screen's height
const LARGEST = 0.054;
const WRAP_BELOW = 0.027; // code keeps its lines whole, unless that makes the type smaller than this
const SMALLEST = 0.02;

const WIDE = ".patrec-part, .jp-RenderedHTMLCommon, .jp-OutputArea-output, pre, mjx-container[display]";

// Open the longest of each set of options, and every other fold. Returns a function that puts them back.
function unfold(body) {
  const folds = [...body.querySelectorAll("details")];
  const [open, heights] = [folds.map((fold) => fold.open), new Map()];
  for (const fold of folds) {
    fold.open = true;
    heights.set(fold, body.offsetHeight);
  }
  for (const fold of folds.toSorted((a, b) => heights.get(a) - heights.get(b))) fold.open = true;
  return () => folds.forEach((fold, n) => void fold.toggleAttribute("open", open[n]));
}

export function fit(slide, body) {
  const room = slide.clientHeight;
  if (!room) return;
  const wide = [...body.querySelectorAll(WIDE)];
  const fits = (size) => {
    slide.style.fontSize = `${size}px`;
    return body.offsetHeight <= room && wide.every((node) => node.scrollWidth <= node.clientWidth + 1);
  };
  const search = (wrap) => {
    slide.classList.toggle("patrec-wrap", wrap);
    let [low, high] = [SMALLEST * innerHeight, LARGEST * innerHeight];
    while (high - low > 0.25) {
      const middle = (low + high) / 2;
      [low, high] = fits(middle) ? [middle, high] : [low, middle];
    }
    return low;
  };

  const refold = unfold(body);
  const whole = search(false);
  fits(whole < WRAP_BELOW * innerHeight ? search(true) : whole);
  body.style.marginTop = `${Math.max(0, 0.4 * (room - body.offsetHeight))}px`;
  refold();
  slide.dataset.fitted = "";
}

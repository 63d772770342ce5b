// Judge a paper answer as the notebook's checker does. Its rules of rounding come as intervals, from bands.py.

const DECIMAL = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
const NUMBER = new RegExp(`^(${DECIMAL})(?: ?/ ?(${DECIMAL}))? ?%?$`);
const THOUSANDS = /^-?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$/;

function readItem(text) {
  const words = text.trim().replace(/^(["'])(.*)\1$/, "$2");
  const [, above, below = 1] = NUMBER.exec(THOUSANDS.test(words) ? words.replace(/[, ]/g, "") : words) ?? [];
  if (Number.isFinite(above / below)) return above / below;
  return (
    new Map([
      ["none", "don't know"],
      ["true", 1],
      ["false", 0],
    ]).get(words) ?? words
  );
}

// A number, a word or a list of them; null for an empty box.
function read(typed, target) {
  const text = typed.toLowerCase().replace(/[‘’]/g, "'").replace(/[−–]/g, "-").replace(/\s+/g, " ").trim();
  if (!text) return null;
  if (!Array.isArray(target)) return readItem(text);
  const inside = text.replace(/[[\]()]/g, "").replace(/ ?\/ ?/g, "/");
  const items = inside.split(/[,;]|don't/.test(inside) ? /[,;]/ : " ");
  return items.filter((item) => item.trim()).map(readItem);
}

// Some lists may come in any order, or with a 0 in front.
function tidy(given, n, { anyOrder, leadingZero, parts }) {
  const items = given && anyOrder[n] ? given.toSorted((one, other) => one - other) : given;
  return leadingZero[n] && items?.length === parts[n].length + 1 && items[0] === 0 ? items.slice(1) : items;
}

function fit(given, target, fits) {
  if (Array.isArray(target)) {
    const items = [given].flat();
    if (items.length !== target.length) return fits.WRONG;
    return Math.min(fits.EXACT, ...items.map((item, n) => fit(item, target[n], fits)));
  }
  if (typeof given !== "number" || !target.bands) return given === target.value ? fits.EXACT : fits.WRONG;
  if (Math.abs(given - target.value) <= Math.max(1e-9 * Math.abs(given), 1e-12)) return fits.EXACT;
  const number = Number.isInteger(given) ? given : Number(given.toPrecision(7));
  const bands = target.bands.find((_, decimals) => Number(number.toFixed(decimals)) === number) ?? target.bands.at(-1);
  return bands.find(([low, high]) => low <= number && number <= high)?.[2] ?? fits.WRONG;
}

// With three significant digits, a number hardly fits a mistake by chance.
const isPrecise = (part) => [part].flat().some((item) => item % 1 && Number(item.toPrecision(2)) !== item);

// The known mistake that fits better than the right answer does, and the parts that are too rounded to tell.
function knownMistake(given, grades, { mistakes, fits }) {
  const [made, doubtful] = [[], new Set()];
  mistakes.forEach(({ parts, telling, measured }, number) => {
    const asWrong = (n) => fit(given[n], parts[n], fits);
    const worst = Math.min(...Object.keys(parts).map(asWrong));
    if (!telling.length || worst < fits.TOO_FEW_DIGITS) return;
    const [asMistake, asAnswer] = [asWrong, (n) => grades[n]].map((grade) => Math.min(...telling.map(grade)));
    if (worst >= fits.NEAR && asMistake > asAnswer) {
      const first = Math.min(...telling);
      const inherited = grades.some((grade, n) => n < first && grade === fits.WRONG && given[n] !== null);
      const certain = asMistake === fits.EXACT || telling.some((n) => isPrecise(given[n]));
      if (measured || !inherited) made.push({ number, certain, first, asMistake, size: Object.keys(parts).length });
    } else if (asAnswer >= fits.NEAR && asAnswer < fits.EXACT) {
      for (const n of telling) doubtful.add(n);
    }
  });
  made.sort((one, other) => one.first - other.first || other.asMistake - one.asMistake || other.size - one.size);
  return [made[0], doubtful];
}

// The status, the names of the messages to show, and a mark for each part.
export function judge(texts, key) {
  const { parts, fits, remarks } = key;
  const given = texts.map((text, n) => tidy(read(text, parts[n]), n, key));
  const plain = given.map((part, n) => fit(part, parts[n], fits));
  const [mistake, doubtful] = knownMistake(given, plain, key);
  const grades = plain.map((grade, n) => (given[n] === null ? null : doubtful.has(n) ? fits.TOO_FEW_DIGITS : grade));
  const worst = Math.min(...grades.filter((grade) => grade !== null));
  const mark = (grade) => (grade === null ? "○ to do" : grade >= fits.NEAR ? "✓" : mistake ? "✗" : remarks[grade]);
  const verdict = (status, ...say) => ({ status, say, marks: grades.map(mark) });
  if (mistake) return verdict("wrong", ...(mistake.certain ? [] : ["uncertain"]), `${mistake.number}`);
  if (worst === fits.WRONG) {
    const isWords = (part, n) =>
      [parts[n]].flat().every((item) => item.bands) && [part].flat().some((item) => item?.trim);
    return verdict("wrong", given.some(isWords) ? "unreadable" : "wrong");
  }
  if (worst < fits.NEAR)
    return verdict(
      "almost",
      Object.keys(fits).find((name) => fits[name] === worst),
    );
  return grades.includes(null) ? verdict("not attempted", "not attempted") : verdict("correct", "correct");
}

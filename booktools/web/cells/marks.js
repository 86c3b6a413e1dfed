// Reads and marks an answer as linbook/exercises/answers.py does. One table of cases tests both.
const DECIMAL = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?`;
const ACCURACY = 1e-7; // of the solvers, relative to the value

/**
 * The number, NaN if there is none, and the unit of its last digit, which is 0 for a fraction.
 * @param {string} typed
 */
function readAnswer(typed) {
  const plain = typed.normalize("NFKC").replace(/[−–‐ー]/g, "-").replace(/[。,、]/g, ".").toLowerCase();
  const text = plain.trim().replace(/\s+/g, " ").replace(/ ?([-+/%]) ?/g, "$1");
  let match;
  if ((match = text.match(`^(${DECIMAL})(%?)$`))) {
    const [digits, exponent = 0] = match[1].split("e");
    const scale = match[2] ? 0.01 : 1;
    const place = Number(exponent) - (digits.split(".")[1] ?? "").length;
    return [Number(match[1]) * scale, 10 ** place * scale];
  }
  if ((match = text.match(`^(${DECIMAL})/(${DECIMAL})$`))) return [Number(match[1]) / Number(match[2]), 0];
  if ((match = text.match(/^([-+]?)(\d+) (\d+)\/(\d+)$/))) {
    const size = Number(match[2]) + Number(match[3]) / Number(match[4]);
    return [match[1] === "-" ? -size : size, 0];
  }
  return [NaN, 0];
}

/**
 * One of "right", "blank", "unread", "rough" and "wrong", or the advice on a mistake.
 * @param {Question} question
 * @param {string} text
 */
export function mark(question, text) {
  const [number, typed] = readAnswer(text);
  if (!Number.isFinite(number)) return text.trim() ? "unread" : "blank";
  /** @type {(value: number, unit: number) => boolean} */
  const rounds = (value, unit) => Math.abs(number - value) <= unit / 2 + ACCURACY * Math.abs(value) + 1e-12;
  const unit = Math.min(typed, question.unit);
  if ([question.value, ...question.carried].some((value) => rounds(value, unit))) return "right";
  const mistake = Object.entries(question.mistakes).find(([, value]) => rounds(value, unit));
  return mistake?.[0] ?? (number && rounds(question.value, typed || question.unit) ? "rough" : "wrong");
}

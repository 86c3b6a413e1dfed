// Typesets for maths.py: reads a formula a line as JSON, and answers with its MathML or its fault.
import { createInterface } from "node:readline";
import temml from "temml";

/** @param {string} tex */
const forOurFont = (tex) =>
  tex
    .replace(/(?<!\\text\{[^}]*)'+/g, (primes) => `\\text{${"′".repeat(primes.length)}}`) // its prime is raised already
    .replace(/(\)|[_^]\w|[_^]\{[^{}]*\}) ?(?=\\(max|min|log|exp|sin|cos|operatorname)\b)/g, "$1\\,"); // TeX's space, which Temml leaves out

/** @param {string} mathml TeX sets the i=1 under a sum without spaces. */
const tightLimits = (mathml) => mathml.replace(/([∑∏]<\/mo><mrow><mi>.<\/mi><mo)>/g, '$1 lspace="0.05em" rspace="0.05em">');

for await (const line of createInterface({ input: process.stdin })) {
  const { tex, displayMode } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ mathml: tightLimits(temml.renderToString(forOurFont(tex), { displayMode, wrap: "tex", throwOnError: true })) }));
  } catch (error) {
    console.log(JSON.stringify({ fault: String(error) }));
  }
}

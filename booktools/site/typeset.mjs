// Typesets for maths.py: reads a formula a line as JSON, and answers with its MathML or its fault.
import { createInterface } from "node:readline";
import temml from "temml";

/** @param {string} tex */
const forOurFont = (tex) =>
  tex
    .replace(/(?<!\\text\{[^}]*)'+/g, (primes) => `\\text{${"′".repeat(primes.length)}}`) // its prime is raised already
    .replace(/\)(?=\\(max|min|log|exp|operatorname)\b)/g, ")\\,"); // TeX's space, which Temml leaves out

for await (const line of createInterface({ input: process.stdin })) {
  const { tex, displayMode } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ mathml: temml.renderToString(forOurFont(tex), { displayMode, wrap: "tex", throwOnError: true }) }));
  } catch (error) {
    console.log(JSON.stringify({ fault: String(error) }));
  }
}

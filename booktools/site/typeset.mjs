// Typesets for maths.py: reads a formula a line as JSON, and answers with its MathML or its fault.
import { createInterface } from "node:readline";
import temml from "temml";

for await (const line of createInterface({ input: process.stdin })) {
  const { tex, displayMode } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ mathml: temml.renderToString(tex, { displayMode, wrap: "tex", throwOnError: true }) }));
  } catch (error) {
    console.log(JSON.stringify({ fault: String(error) }));
  }
}

// Writes the bundles, which are committed so that the book builds with pip alone.
// With a folder as its argument it writes them under that, for the test that they are fresh.
import { build } from "esbuild";

const top = process.argv[2] ?? ".";
const banner = { js: "// Generated from booktools/web/ by `npm run bundle`. Do not edit." };
const shared = { bundle: true, charset: "utf8", banner };

// A page on disk can load no module, but may hold one; anywidget wants one too.
await build({ ...shared, entryPoints: ["booktools/web/playground/main.js"], format: "esm", outfile: `${top}/linbook/playground/static/playground.js` });
await build({ ...shared, entryPoints: ["booktools/web/main.js"], format: "iife", outfile: `${top}/booktools/static/book.js` });

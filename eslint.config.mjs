import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "_build/", "dist/", "booktools/static/book.js", "linbook/playground/static/playground.js"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["booktools/web/bundle.mjs", "booktools/site/*.mjs", "booktools/python/compile.mjs"], languageOptions: { globals: globals.node } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  // The figures' other scripts are checked by the browser tests alone.
  { ignores: ["**/*", "!booktools/", "!booktools/python/**", "!booktools/static/", "!booktools/static/*/", "!booktools/static/*/**", "!linbook/", "!linbook/playground/", "!linbook/playground/static/", "!**/link.js"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["booktools/**/*.js"], languageOptions: { sourceType: "script" } },
];

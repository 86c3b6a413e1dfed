import js from "@eslint/js";
import globals from "globals";

export default [
  // The figures' scripts are checked by the browser tests alone.
  { ignores: ["**/*", "!booktools/", "!booktools/page/**", "!booktools/static/", "!booktools/static/*/", "!booktools/static/*/**"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.js"], languageOptions: { sourceType: "script" } },
];

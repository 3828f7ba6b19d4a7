// The paths are from the top of the repository, where .ci/scripts runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["crawldb/output/report/scripts/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    // loader.py joins these into one scope. Their `global` and `exported` comments say what they share.
    files: ["crawldb/load/browser/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
];

import js from "@eslint/js";
import globals from "globals";

// Paths are from the repository's root, where `npm run check` runs the linter.
export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "wasm"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["*.js", "test/**"], languageOptions: { globals: globals.node } },
];

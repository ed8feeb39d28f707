import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "pkg", "target", "fuzz"] },
  js.configs.recommended,
  { files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "prefer-const": "error" } },
  {
    files: ["www/**", "examples/**", "tests/**", "scripts/lib/bench/measure.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["cli/**", "scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];

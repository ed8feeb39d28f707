import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "pkg", "target"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "prefer-const": "error" } },
  {
    files: ["www/**", "tests/**", "scripts/lib/screenshot.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];

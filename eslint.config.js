import js from "@eslint/js";
import globals from "globals";

const pages = ["web/**/*.js"];
const everywhere = "bindings/js/**";

export default [
  { ignores: ["build*/", ".cache/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [...pages, everywhere], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser, and some examples run in one.
  {
    files: ["tests/web/**", "tests/play/**", "tests/wasm/**", "examples/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: [everywhere], languageOptions: { globals: globals["shared-node-browser"] } },
  {
    files: pages,
    languageOptions: { globals: { ...globals.browser, Chart: "readonly" } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and reasons come from users. Build elements with lib/dom.js.",
        })),
      ],
    },
  },
];

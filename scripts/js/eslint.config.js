import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const NOT_SERVABLE = [
  {
    selector: "ImportExpression",
    message: "A browser remembers an import that failed, so bad Wi-Fi would break the page: import it at the top.",
  },
  { selector: "MetaProperty[meta.name='import']", message: "A bundled script has no address of its own: use asset()." },
];

// The compat plugin knows globals, but cannot tell that a method is an element's or an event's.
const NEWER_THAN_THE_FLOOR = ["replaceChildren", "toggleAttribute", "requestSubmit", "getAnimations", "roundRect", "checkVisibility"]
  .map((property) => ({ property, message: "The oldest browsers (package.json) do not have it." }));

export default [
  { ignores: [".venv/", "build/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
  { files: ["web/**"], rules: { "no-console": "error", "no-restricted-syntax": ["error", ...NOT_SERVABLE] } },
  {
    files: ["web/**"],
    plugins: { compat },
    settings: { polyfills: ["AbortController"] }, // by web/shared/polyfills.js
    rules: { "compat/compat": "error", "no-restricted-properties": ["error", ...NEWER_THAN_THE_FLOOR] },
  },
];

import js from "@eslint/js";
import globals from "globals";

// The box minifies and joins scripts as it serves them, and neither step parses all of JavaScript.
const NOT_SERVABLE = [
  {
    selector: "TemplateLiteral TemplateLiteral > TemplateElement[value.raw=/[\\s'\"\\u002f]/]",
    message: "The minifier takes a nested template for code: give this one a name of its own.",
  },
  {
    selector: [
      "ExportDefaultDeclaration",
      "ExportAllDeclaration",
      "ExportNamedDeclaration[declaration=null]",
      "ExportNamedDeclaration > VariableDeclaration:matches([kind!='const'], [declarations.length>1])",
      "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
      "ImportDefaultSpecifier",
      "ImportNamespaceSpecifier",
    ].join(),
    message: "module_joining.py knows only `import { a } from` and `export function`, `const` or `class`.",
  },
];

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
];

// Holds the style sheets to the oldest browsers, which the top-level package.json lists.

const HARMLESS_WITHOUT = [
  "css-focus-visible", // the browser draws its own ring
  "css-marker-pseudo",
  "css-paged-media",
  "css-snappoints",
  "flexbox-gap", // base.css gives margins instead
  "viewport-unit-variants", // each dvh follows a vh
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    // Its test for min() and max() also finds minmax(), so a rule below replaces that test.
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: [...HARMLESS_WITHOUT, "css-math-functions"] }],
    "function-disallowed-list": ["min", "max", "clamp", "color-mix"],
    // The plugin does not know these. esbuild writes a plain `inset` out in full.
    "property-disallowed-list": ["aspect-ratio", "rotate", "scale", "translate", /^inset-/, /^(margin|padding|border)-(block|inline)$/],
    "selector-pseudo-class-disallowed-list": ["has", "is", "where"],
  },
};

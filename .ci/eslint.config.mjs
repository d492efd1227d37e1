import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The type checker finds undefined names, and knows what each script's host provides.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];

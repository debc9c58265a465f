const { builtinRules } = require("eslint/use-at-your-own-risk");

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended);

module.exports = {
  files: ["*.js"],
  rules: {
    ...Object.fromEntries(recommended.map(([name]) => [name, "error"])),
    "no-undef": "off", // the type checker knows the browser's names
    "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }],
    "prefer-const": "error",
    eqeqeq: "error",
  },
};

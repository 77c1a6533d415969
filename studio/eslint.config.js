import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Text from users must never become markup.";

export default [
  { ignores: ["target"] },
  js.configs.recommended,
  { ignores: ["src/main/resources/web/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/main/resources/web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
      ],
      "no-restricted-imports": ["error", { patterns: [{ group: ["lit/directives/unsafe-*"], message: MARKUP }] }],
    },
  },
];

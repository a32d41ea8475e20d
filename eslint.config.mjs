import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "web/dist/"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
];

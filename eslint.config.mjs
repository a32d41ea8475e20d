import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "web/dist/"] },
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { files: ["kits/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["kits/tests/**"], languageOptions: { globals: globals.node } },
];

"use strict";

const js = require("@eslint/js");

const names = ["process", "console", "performance", "structuredClone", "TextDecoder", "__filename"];
names.push("__dirname", "URL", "URLSearchParams");
const globals = Object.fromEntries(names.map((name) => [name, "readonly"]));

const browser = { document: "readonly", window: "readonly", alert: "readonly" };

module.exports = [
  { ...js.configs.recommended, files: ["**/*.cjs"], languageOptions: { globals } },
  { ...js.configs.recommended, files: ["**/*.mjs"] },
  { ...js.configs.recommended, files: ["**/*.js"], languageOptions: { globals: browser } },
];

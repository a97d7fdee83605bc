"use strict";

const js = require("@eslint/js");

const globals = { process: "readonly", structuredClone: "readonly", __filename: "readonly" };

module.exports = [{ ...js.configs.recommended, files: ["**/*.cjs"], languageOptions: { globals } }];

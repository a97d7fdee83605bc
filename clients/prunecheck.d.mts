export * from "./prunecheck.cjs";
export * as default from "./prunecheck.cjs";

// Node does not find the names that prunecheck.cjs exports by itself, and `import` needs them.
import client from "./prunecheck.cjs";

export const { load, serve, traced } = client;
export default client;

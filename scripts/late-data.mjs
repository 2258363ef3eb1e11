import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const SMALL_CHARACTERS = 4096;

/** An esbuild plugin that puts each large part of a fitted model or table in a file of its own, read on first use. */
export const lateData = (dist) => ({
  name: "late-data",
  setup(build) {
    build.onResolve({ filter: /^\.\.\/dist\/data\// }, ({ path }) => ({ path, external: true }));
    build.onLoad({ filter: /\.generated\.json$/ }, ({ path }) => {
      const data = JSON.parse(readFileSync(path, "utf8"));
      if (Array.isArray(data)) return undefined;
      const parts = Object.entries(data).map(([key, value], at) => {
        const [name, json] = [JSON.stringify(key), JSON.stringify(value)];
        if (json.length < SMALL_CHARACTERS) return `${name}: ${json}`;
        const file = `${basename(dirname(path))}-${basename(path, ".generated.json")}-${at}.json`;
        mkdirSync(join(dist, "data"), { recursive: true });
        writeFileSync(join(dist, "data", file), json);
        const read = `{ value: require("../dist/data/${file}"), enumerable: true }`;
        return `get ${name}() { return Object.defineProperty(this, ${name}, ${read})[${name}]; }`;
      });
      return { contents: `export default { ${parts.join(", ")} };` };
    });
  },
});

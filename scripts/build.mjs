// Bundles every entry point into dist/. A file in src/entries/ becomes the bundle of the same name.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeCodeCache } from "./code-cache.mjs";
import { lateData } from "./late-data.mjs";
import { leanImports } from "./lean-imports.mjs";
import { licencesOf } from "./licences.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const writeDist = (file, text) => writeFileSync(join(root, "dist", file), text);

/** These all hold the analysis, so they share core.cjs and its code cache. Each runs only when it is asked for. */
const IN_CORE = new Set(["cli", "index", "hook-isolation", "hook-findings"]);

/** Few runs need these libraries, so each is a bundle of its own that a `require` call loads late. */
const lateLibraries = {
  name: "late-libraries",
  setup: (build) =>
    build.onResolve({ filter: /^(?:@(?:secretlint|babel|lezer)\/|acorn$)/ }, ({ kind, path }) =>
      kind === "require-call" ? { path: `../dist/${/\w+/.exec(path)[0]}.cjs`, external: true } : undefined,
    ),
};

const BUILD_MARK = "digest of all the bundles";

const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minify: true,
  metafile: true,
  plugins: [leanImports, lateLibraries, lateData(join(root, "dist"))],
  legalComments: "none",
  logLevel: "warning",
  define: { "process.env.NODE_ENV": '"production"', BUILD: JSON.stringify(BUILD_MARK) },
};

// Ink has top-level await, so its bundle is an ES module; the rest start faster as CommonJS.
const ink = {
  format: "esm",
  // Yoga would load all of Node's HTTP client to fetch its own inlined WebAssembly.
  define: { ...shared.define, fetch: "undefined" },
  banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
  alias: { "react-devtools-core": "./scripts/empty-module.mjs", "string-width": "./src/tui/ink/string-width.ts" },
};

// A script compiled by bin/load.js has no import(), so there it becomes require().
const commonJs = { supported: { "dynamic-import": false } };

function bundleAlone({ name, ext, base }) {
  const output =
    ext === ".tsx" ? { ...ink, outfile: `dist/${name}.mjs` } : { ...commonJs, outfile: `dist/${name}.cjs` };
  return build({ ...shared, ...output, entryPoints: [`src/entries/${base}`] });
}

const fromCore = (name) => `require("../bin/load.js").load("core.cjs")["${name}"]()`;

/** The language server takes the analysis from core.cjs, since a second copy would add a quarter to the package. */
async function bundleServer() {
  const borrowed = new Set();
  const borrowing = {
    name: "borrowing",
    setup(build) {
      build.onResolve({ filter: /^\.\.\/.*\.ts$/ }, ({ path, resolveDir }) =>
        resolveDir === join(root, "src/lsp") ? { path, namespace: "core" } : undefined,
      );
      build.onLoad({ filter: /./, namespace: "core" }, ({ path }) => {
        borrowed.add(path);
        return { contents: `module.exports = ${fromCore(path)};` };
      });
    },
  };
  const own = { entryPoints: ["src/entries/lsp.ts"], outfile: "dist/lsp.cjs", external: ["../bin/load.js"] };
  const result = await build({ ...shared, ...commonJs, ...own, plugins: [borrowing] });
  return { result, borrowed: [...borrowed].sort().map((path) => ({ name: path, base: path })) };
}

function bundleCore(entries) {
  const contents = entries.map(({ name, base }) => `exports["${name}"] = () => require("./${base}");`).join("\n");
  const stdin = { contents, resolveDir: join(root, "src/entries") };
  return build({ ...shared, ...commonJs, stdin, outfile: "dist/core.cjs" });
}

rmSync(join(root, "dist"), { recursive: true, force: true });
const entries = readdirSync(join(root, "src/entries")).map((file) => parse(file));
const inCore = entries.filter(({ name }) => IN_CORE.has(name));
const server = await bundleServer();
const results = await Promise.all([
  server.result,
  bundleCore([...inCore, ...server.borrowed]),
  ...entries.filter((entry) => !inCore.includes(entry) && entry.name !== "lsp").map(bundleAlone),
]);

// esbuild leaves accents and dashes in patterns as they are, and one of them doubles the size of a source in memory.
const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
const bundles = readdirSync(join(root, "dist"))
  .filter((name) => name.endsWith(".cjs"))
  .map((file) => [file, readFileSync(join(root, "dist", file), "utf8").replace(/[\u0080-\uffff]/g, escapeUnit)]);
// Stored results hold only for the code that computed them.
const data = readdirSync(join(root, "dist/data")).map((file) => readFileSync(join(root, "dist/data", file)));
const digest = createHash("sha256").update([bundles, data].join()).digest("hex");
for (const [file, source] of bundles) writeDist(file, source.replaceAll(BUILD_MARK, digest));

for (const { name } of inCore) writeDist(`${name}.cjs`, `module.exports = ${fromCore(name)};\n`);

// `import` sees only the names that are spelt out.
const types = readFileSync(join(root, "src/library/api.d.ts"), "utf8");
const names = types.match(/(?<=^export function )\w+/gm).join(", ");
writeDist("index.cjs", `const { ${names} } = ${fromCore("index")};\nmodule.exports = { ${names} };\n`);
writeDist("index.d.ts", types);

writeDist("THIRD-PARTY-LICENSES.txt", licencesOf(root, results));
writeCodeCache(root);

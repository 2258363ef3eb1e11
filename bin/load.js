// Runs a bundle from dist/, with the bytecode that the build saved for it.
const { existsSync, readFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { Script } = require("node:vm");

const pathOf = (bundle) => join(__dirname, "../dist", bundle);

// V8 checks only the length of the source, so a cache starts with the bundle's first line, which holds its digest.
const stampOf = (source) =>
  `${source.slice(0, source.indexOf("\n"))} ${process.version} ${process.platform} ${process.arch}`;

const HEADER_BYTES = 160;
const SMALL_BYTES = 512 * 1024;

/**
 * V8 trusts the bytecode, and a damaged page kills the process, so a proof follows it in the file. For the hook's small
 * bundles that is a second copy: comparing it is native, while loading node:crypto would add a tenth to their start.
 */
const proofOf = (data) =>
  data.length < SMALL_BYTES ? data : require("node:crypto").createHash("sha1").update(data).digest();

function cachedData(path, stamp) {
  try {
    const file = readFileSync(`${path}.cache`);
    const header = file.toString("latin1", 0, HEADER_BYTES);
    const end = HEADER_BYTES + Number(header.slice(stamp.length));
    const data = file.subarray(HEADER_BYTES, end);
    return header.startsWith(stamp) && proofOf(data).equals(file.subarray(end)) ? data : undefined;
  } catch {
    return undefined;
  }
}

function compile(bundle) {
  const path = pathOf(bundle);
  // The build leaves only ASCII in a bundle, so this needs no decoding.
  const source = readFileSync(path, "latin1");
  const stamp = stampOf(source);
  const wrapped = `(function(module,exports,require,__filename,__dirname){${source}\n})`;
  const script = new Script(wrapped, { filename: path, cachedData: cachedData(path, stamp) });
  return {
    script,
    cacheFile() {
      const data = script.createCachedData();
      return Buffer.concat([Buffer.from(`${stamp} ${data.length}`.padEnd(HEADER_BYTES)), data, proofOf(data)]);
    },
    run() {
      const own = { exports: {} };
      script.runInThisContext()(own, own.exports, require, path, dirname(path));
      return own.exports;
    },
  };
}

/** What `load` has run, by bundle. */
const loaded = new Map();

/** The exports of a bundle, or a promise of them for an ES module, which a compiled script cannot import itself. */
function load(bundle) {
  if (bundle.endsWith(".mjs")) return import(require("node:url").pathToFileURL(pathOf(bundle)));
  if (!loaded.has(bundle)) {
    const compiled = compile(bundle);
    loaded.set(bundle, { ...compiled, exports: compiled.run() });
  }
  return loaded.get(bundle).exports;
}

function cli() {
  if (existsSync(pathOf("core.cjs"))) return load("core.cjs").cli();
  process.stderr.write("briefcheck: this checkout is not built; run `npm ci` in it\n");
  process.exitCode = 2;
}

module.exports = { cli, compile, load, loaded };

// Installs the pinned harnesses and runs the tests that need them, with no network but loopback.
// Arguments go to vitest.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const folder = join(root, ".harness");
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));
const pinsIn = (file) => readJson(join(root, "test/harness", file));
const NODE_24 = "24.24.0";

/** The arguments of `unshare` that run a command in a new network namespace. */
const offline = (...command) => [
  "-rn",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  "sh",
  ...command,
];

function run(command, args, cwd = root) {
  const { status } = spawnSync(command, args, { cwd, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/** Whether the packages are in a folder, or could be put there. */
function install(pins, into) {
  const isInstalled = ([name, version]) => {
    const manifest = join(into, "node_modules", name, "package.json");
    return existsSync(manifest) && readJson(manifest).version === version;
  };
  if (Object.entries(pins).every(isInstalled)) return true;
  mkdirSync(into, { recursive: true });
  writeFileSync(join(into, "package.json"), JSON.stringify({ private: true, dependencies: pins }));
  // Install scripts would run a harness's code outside the namespace.
  const args = ["install", "--prefix", into, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
  return spawnSync("npm", args, { cwd: into, stdio: "inherit" }).status === 0;
}

const trial = spawnSync("unshare", offline("true"), { encoding: "utf8" });
if (trial.status !== 0) {
  const reason = trial.error?.message ?? trial.stderr.trim();
  console.log(`Skipped the harness tests: no loopback-only network namespace can be made here (${reason}).`);
  process.exit(0);
}

if (!install(pinsIn("pins.json"), folder)) process.exit(1);

// npm's `node` package only fetches this one, in an install script.
const node24 = `node-linux-${process.arch}`;
const newer = join(folder, "node-24");
const isUsable =
  install({ ...pinsIn("pins-node-24.json"), [node24]: NODE_24 }, newer) &&
  spawnSync(join(newer, "node_modules", node24, "bin/node"), ["--version"]).status === 0;
if (!isUsable) {
  console.log(`Skipping Qwen Code and OpenClaw: they, or ${node24}@${NODE_24}, cannot be installed or run here.`);
  process.env.BRIEFCHECK_WITHOUT_NODE_24 = "1";
}

run(process.execPath, ["scripts/build.mjs"]);
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--config", "test/harness/vitest.config.mts"];
run("unshare", offline(process.execPath, ...vitest, ...process.argv.slice(2)));

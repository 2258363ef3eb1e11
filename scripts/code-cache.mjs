import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, parse } from "node:path";

const CACHED = [
  "core.cjs",
  "hook.cjs",
  "hook-drift.cjs",
  "hook-manifests.cjs",
  "hook-orders.cjs",
  "hook-pauses.cjs",
  "hook-shell.cjs",
];
const EXAMPLE_FILE = /^`([^`\n]+)`\n\n(`{3,})\w*\n([\s\S]*?)^\2$/gm;

/** The manual's pages as forked skills, the rules' bad examples and a few more. They reach most of the analysis. */
function writeSample(root, folder) {
  const write = (file, text) => {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  };
  for (const page of readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"))) {
    const head = `---\ndescription: "Use when asked about ${page}. Not for code."\ncontext: fork\n---\n`;
    write(`skills/${parse(page).name}/SKILL.md`, head + readFileSync(join(root, "docs", page), "utf8"));
  }
  const rulePages = readdirSync(join(root, "rules")).map((rule) => join(root, "rules", rule, "README.md"));
  for (const page of [...rulePages.filter(existsSync), join(root, "scripts/warm-sample.md")]) {
    const [bad] = readFileSync(page, "utf8").split("\n## Output\n");
    for (const [, file, , text] of bad.matchAll(EXAMPLE_FILE)) write(file, text);
  }
}

export function writeCodeCache(root) {
  for (const bundle of CACHED) {
    const file = join(root, "dist", bundle);
    const source = readFileSync(file, "utf8");
    writeFileSync(file, `// ${createHash("sha256").update(source).digest("hex")}\n${source}`);
  }
  const home = mkdtempSync(join(tmpdir(), "briefcheck-build-"));
  try {
    const cwd = join(home, "sample");
    writeSample(root, cwd);
    const options = { cwd, env: { HOME: home }, stdio: ["ignore", "ignore", "inherit"] };
    execFileSync(process.execPath, [join(root, "scripts/warm-cache.mjs"), ...CACHED], options);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

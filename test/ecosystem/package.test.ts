import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { cleanEnv, ROOT, tree } from "../support/cli.ts";
import { skill } from "../support/project.ts";

const exec = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env: cleanEnv(), encoding: "utf8", stdio: "pipe" });
const node = (cwd: string, ...args: string[]) => exec(cwd, process.execPath, ...args);

let project: string;
let installed: string;
let packed: { filename: string; unpackedSize: number };

beforeAll(() => {
  // A copy with no scripts, since `prepare` would rebuild dist/ under the other tests.
  const source = tree();
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const part of new Set([...manifest.files.map((pattern) => pattern.split("/")[0]), "LICENSE"])) {
    cpSync(join(ROOT, part), join(source, part), { recursive: true });
  }
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  [packed] = JSON.parse(exec(source, "npm", "pack", "--json", "--offline"));

  project = tree({ "package.json": "{}", ...skill("notes", "Summarise a ticket for the weekly notes.") });
  exec(project, "npm", "install", "--offline", "--no-audit", join(source, packed.filename));
  installed = join(project, "node_modules/briefcheck");
});

it("installs offline, in under 8 MB, and runs", () => {
  expect(packed.unpackedSize).toBeLessThan(8_000_000);
  const briefcheck = (...args) => exec(project, "node_modules/.bin/briefcheck", ...args);
  expect(JSON.parse(briefcheck("--format", "json")).skills).toMatchObject([{ name: "notes" }]);
  expect(briefcheck("explain", "unreadable-front-matter")).toContain("Why it matters");
  briefcheck("init");
  const { $schema } = JSON.parse(readFileSync(join(project, "briefcheck.json"), "utf8"));
  expect(JSON.parse(readFileSync(join(project, $schema), "utf8")).properties).toHaveProperty("rules");
});

it("carries the licences of what it bundles", () => {
  const text = readFileSync(join(installed, "dist/THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of ["commander", "js-yaml", "natural"]) expect(text).toMatch(new RegExp(`^${name} \\d`, "m"));
  expect(text).toContain("Permission is hereby granted");
  expect(text).not.toMatch(/^vitest \d/m);
});

it("is a library for require, import and TypeScript", () => {
  const use = 'console.log(judgeBrief("Count the files.").guard)';
  expect(node(project, "-e", `const { judgeBrief } = require("briefcheck"); ${use}`)).toBe("none\n");
  const source = `import { judgeBrief } from "briefcheck"; ${use}`;
  expect(node(project, "--input-type=module", "-e", source)).toBe("none\n");
  writeFileSync(join(project, "use.mts"), `${source};\n// @ts-expect-error\njudgeBrief(1);\n`);
  const tsc = join(ROOT, "node_modules/.bin/tsc");
  expect(exec(project, tsc, "--noEmit", "--strict", "--module", "nodenext", "use.mts")).toBe("");
});

describe("the code cache", () => {
  const rejected = (setUp = "") =>
    node(installed, "-p", `${setUp}; require("./bin/load.js").compile("core.cjs").script.cachedDataRejected`).trim();

  it("is used by the Node that made it, and by no other", () => {
    expect(rejected()).toBe("false");
    expect(rejected('Object.defineProperty(process, "version", { value: "v99.0.0" })')).toBe("undefined");
  });

  it("is not used with another build of the same length", () => {
    const bundle = join(installed, "dist/core.cjs");
    writeFileSync(
      bundle,
      readFileSync(bundle, "utf8")
        .replace(/^\/\/ ./, "// z")
        .replace("Finds sub-agent", "FINDS sub-agent"),
    );
    expect(node(installed, "bin/briefcheck.js", "--help")).toContain("FINDS sub-agent");
  });
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { computation } from "../../src/model/cache.ts";
import { ContentCache } from "../../src/workspace/cache/content-cache.ts";
import { openStoredCache } from "../../src/workspace/cache/stored-cache.ts";
import { BIN, cleanEnv, git, repository, run, tree, write } from "../support/cli.ts";
import { DESCRIPTION, ECHO, launch, leaky, pathOf } from "../support/examples.ts";
import { skill } from "../support/project.ts";

const folderIn = (home: string) =>
  join(home, process.platform === "darwin" ? "Library/Caches" : ".cache", "briefcheck");
const fileIn = (home: string) => join(folderIn(home), readdirSync(folderIn(home))[0] as string);

/** Runs one computation as a process would, and tells whether it had to be worked out. */
function computes(root: string, env: object, input = "a", build = "one") {
  let isComputed = false;
  const work = computation("twice", (text: string) => {
    isComputed = true;
    return text + text;
  });
  const stored = openStoredCache(root, { env: env as NodeJS.ProcessEnv, build });
  expect((stored?.cache ?? new ContentCache()).of(work, input)).toBe(input + input);
  stored?.save();
  return isComputed;
}

it("asks a computation's questions again before it uses the result", () => {
  const cache = new ContentCache();
  let runs = 0;
  const work = computation("greet", ({ nameOf }: { nameOf(id: number): string }) => `${nameOf(1)} ${++runs}`);
  const results = ["a", "a", "b", "a"].map((name) => cache.asking({ nameOf: (_id: number) => name }, work));
  expect(results).toEqual(["a 1", "a 1", "b 2", "a 1"]);
});

describe("the stored cache", () => {
  it("serves the next run of the same build, and only its owner can read it", () => {
    const [root, HOME] = [tree(), tree()];
    expect(["one", "one", "two", "two"].map((build) => computes(root, { HOME }, "a", build))).toEqual([
      true,
      false,
      true,
      false,
    ]);
    expect(statSync(fileIn(HOME)).mode & 0o77).toBe(0);
  });

  it("is dropped wherever it is damaged or cut short, and then mended", () => {
    const [root, HOME] = [tree(), tree()];
    computes(root, { HOME });
    const sound = readFileSync(fileIn(HOME));
    for (let at = 0; at < sound.length; at++) {
      for (const damaged of [sound.subarray(0, at), sound.map((byte, index) => (index === at ? byte ^ 1 : byte))]) {
        writeFileSync(fileIn(HOME), damaged);
        expect([computes(root, { HOME }), computes(root, { HOME })]).toEqual([true, false]);
      }
    }
  });

  it("stays small through many edits, and many projects", () => {
    const [root, HOME] = [tree(), tree()];
    for (let edit = 0; edit < 300; edit++) computes(root, { HOME }, `${edit} `.repeat(500));
    expect(statSync(fileIn(HOME)).size).toBeLessThan(100_000);
    for (let project = 0; project < 210; project++) computes(`${root}/${project}`, { HOME });
    expect(readdirSync(folderIn(HOME))).toHaveLength(200);
  });

  it("is never in the project, or where others can write", () => {
    const [root, HOME, linked] = [tree(), tree(), tree()];
    symlinkSync(root, join(linked, "cache"));
    for (const env of [
      { HOME: root },
      { HOME, XDG_CACHE_HOME: join(root, ".cache") },
      { HOME, XDG_CACHE_HOME: join(linked, "cache") },
    ])
      expect([computes(root, env), computes(root, env)]).toEqual([true, true]);
    expect(readdirSync(root)).toEqual([]);
    computes(root, { HOME });
    chmodSync(folderIn(HOME), 0o777);
    expect(computes(root, { HOME })).toBe(true);
  });
});

describe("check", () => {
  const JSON_FORMAT = ["--format", "json"];

  it("sees an edit that keeps the size and the time stamp", () => {
    const quiet = launch("Count the lines.".padEnd(ECHO.length, "."));
    const [cwd, HOME] = [tree(skill("licence-audit", DESCRIPTION, quiet)), tree()];
    const file = join(cwd, pathOf("licence-audit"));
    utimesSync(file, 1000, 1000);
    const { size } = statSync(file);
    expect(run(JSON_FORMAT, { cwd, env: { HOME } }).json().sites[0].risk).toBe("low");
    write(cwd, leaky());
    utimesSync(file, 1000, 1000);
    expect(statSync(file).size).toBe(size);
    expect(run(JSON_FORMAT, { cwd, env: { HOME } }).json().sites[0].risk).toBe("high");
  });

  it("repeats its report only after an edit that changes nothing in it", () => {
    const [cwd, HOME] = [repository({ ...leaky(), ...skill("tides", "Read the tide tables.") }), tree()];
    const stored = () => readdirSync(folderIn(HOME)).map((name) => readFileSync(join(folderIn(HOME), name), "hex"));
    const first = run(JSON_FORMAT, { cwd, env: { HOME } });
    const before = stored();
    write(cwd, skill("tides", "Read the tide tables.", "Follow the steps, then sum up."));
    expect(run(JSON_FORMAT, { cwd, env: { HOME } })).toMatchObject({ stdout: first.stdout, status: first.status });
    expect(stored()).toEqual(before);
    write(cwd, skill("tides", "Read the tide tables.", launch(ECHO)));
    expect(run(JSON_FORMAT, { cwd, env: { HOME } }).json().sites).toHaveLength(2);
  });

  it("judges the index, whatever was stored of the working files", () => {
    const clean = skill("licence-audit", DESCRIPTION);
    const [cwd, HOME] = [repository(clean), tree()];
    git(write(cwd, leaky()), "add", "-A");
    write(cwd, clean);
    const status = (...args: string[]) => run(["--fail-on", "warning", ...args], { cwd, env: { HOME } }).status;
    expect([status(), status("--staged"), status(), status("--staged")]).toEqual([0, 1, 0, 1]);
  });

  it("stores nothing with --no-cache, and runs where nothing can be stored", () => {
    const [cwd, HOME] = [tree(leaky()), tree()];
    const { stdout } = run([...JSON_FORMAT, "--no-cache"], { cwd, env: { HOME } });
    expect(readdirSync(HOME)).toEqual([]);
    expect(run(JSON_FORMAT, { cwd, env: { HOME, XDG_CACHE_HOME: join(tree({ a: "" }), "a") } })).toMatchObject({
      stdout,
      stderr: "",
    });
    run(JSON_FORMAT, { cwd, env: { HOME: join(HOME, "none") } });
    expect(existsSync(join(HOME, "none"))).toBe(false);
  });

  it("is right after runs side by side, of which some are killed", async () => {
    const [cwd, HOME] = [tree({ ...leaky(), ...leaky("other") }), tree()];
    await Promise.all(
      [40, 80, 120, 160, 60_000, 60_000].map((timeout) =>
        once(
          spawn(process.execPath, [BIN], {
            cwd,
            env: cleanEnv({ HOME }),
            stdio: "ignore",
            timeout,
            killSignal: "SIGKILL",
          }),
          "exit",
        ),
      ),
    );
    expect(existsSync(folderIn(HOME))).toBe(true);
    expect(run(JSON_FORMAT, { cwd, env: { HOME } }).stdout).toBe(
      run([...JSON_FORMAT, "--no-cache"], { cwd, env: { HOME } }).stdout,
    );
  });
});

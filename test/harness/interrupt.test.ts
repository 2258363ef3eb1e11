import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { PROBED_HARNESSES } from "../../src/model/probed-harness.ts";
import { probeArgs } from "../probe/support.ts";
import { BIN, cleanEnv, tree } from "../support/cli.ts";
import { BINS, isMissing, searchPathFor } from "./support.ts";

/** The processes whose home is below a folder. */
const livingIn = (folder: string) =>
  readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${folder}/`);
    } catch {
      return false;
    }
  });

test.each(PROBED_HARNESSES.filter((harness) => !isMissing(harness)))(
  "Ctrl-C ends %s and removes its folders",
  async (harness) => {
    const TMPDIR = tree();
    const cwd = tree({ "skills/dig/SKILL.md": "---\nname: dig\ndescription: Dig.\n---\n" });
    const env = cleanEnv({ TMPDIR, PATH: searchPathFor(harness) });
    const child = spawn(process.execPath, [BIN, ...probeArgs(BINS[harness], harness)], { cwd, env });
    const exit = once(child, "exit");
    await once(child.stderr, "data");
    await vi.waitFor(() => expect(livingIn(TMPDIR)).not.toEqual([]), { timeout: 120_000, interval: 10 });

    child.kill("SIGINT");
    expect(await exit).toEqual([null, "SIGINT"]);
    await vi.waitFor(() => expect(livingIn(TMPDIR)).toEqual([]), 60_000);
    expect(readdirSync(TMPDIR)).toEqual([]);
  },
);

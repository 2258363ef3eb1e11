import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { HOOK_HALVES } from "../../harness/hook-events.ts";
import type { HarnessId } from "../../model/harness.ts";
import { toJson } from "../../report/json.ts";
import { CONFIG_FILE } from "../../workspace/root.ts";
import { replaceFiles } from "../../workspace/safe-write.ts";
import { shippedFile } from "../package-root.ts";
import { addGitHook, removeGitHook } from "./git-hook.ts";
import { addHarnessHooks, removeHarnessHooks } from "./harness-hooks.ts";
import type { Step } from "./step.ts";

export interface InitFlags {
  readonly hooks?: boolean;
  readonly drift?: boolean;
  readonly remove?: boolean;
  readonly deleteState?: boolean;
  readonly harness?: HarnessId;
}

const LOCAL_SCHEMA = "./node_modules/briefcheck/briefcheck.schema.json";

/** `--hooks` and `--drift` concern the harness alone. A bare `--remove` takes out every hook, and keeps the config. */
export function init(root: string, { hooks, drift, remove = false, harness }: InitFlags): Step[] {
  const script = shippedFile("bin/briefcheck.js");
  const named = HOOK_HALVES.filter((half) => (half === "drift" ? drift : hooks));
  const request = { root, script, env: process.env, remove, halves: named.length > 0 ? named : HOOK_HALVES };
  if (remove) return [...removeHarnessHooks(request, harness), ...(named.length > 0 ? [] : removeGitHook(root))];
  return named.length > 0 ? addHarnessHooks(request, harness) : [addConfig(root, harness), addGitHook(root, script)];
}

function addConfig(root: string, harness: HarnessId | undefined): Step {
  if (lstatSync(join(root, CONFIG_FILE), { throwIfNoEntry: false })) {
    const note = harness && `To choose a harness, set "harness": "${harness}" in it.`;
    return { outcome: "unchanged", file: CONFIG_FILE, note };
  }
  const $schema = existsSync(join(root, LOCAL_SCHEMA)) ? LOCAL_SCHEMA : undefined;
  const after = Buffer.from(toJson({ $schema, version: 1, harness }));
  replaceFiles(root, [{ file: CONFIG_FILE, before: undefined, after }]);
  return { outcome: "created", file: CONFIG_FILE };
}

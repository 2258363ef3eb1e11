import { isFullWording } from "../analysis/guard/write.ts";
import { type AnalysisOptions, analyse, type Project } from "../analysis/project.ts";
import type { Agent } from "../model/definition.ts";
import { UnreadableFile } from "../model/errors.ts";
import type { Files } from "../model/files.ts";
import type { HarnessId } from "../model/harness.ts";
import { type Config, readConfig } from "../workspace/config.ts";
import { type LoadOptions, loadWorkspace } from "../workspace/load.ts";
import { CONFIG_FILE } from "../workspace/root.ts";

/** Options given here win over the config file. */
export interface OpenOptions
  extends Omit<AnalysisOptions, "thresholds" | "installedElsewhere" | "listingBudget">,
    Omit<LoadOptions, "exclude" | "folders"> {
  /** Used in place of the project's config file. */
  readonly config?: Config | undefined;
}

export interface Opened {
  readonly config: Config;
  readonly project: Project;
}

/** The config's version holds, unless the config names another harness. */
export const versionOf = (harness: HarnessId | undefined, options: OpenOptions, config: Config): string | undefined =>
  options.harnessVersion ?? ((config.harness ?? harness) === harness ? config.harnessVersion : undefined);

/** Reads a project with its config. It runs no rule, so the hook can afford it. */
export function openProject(files: Files, options: OpenOptions = {}): Opened {
  const config = options.config ?? readConfig(files);
  const harness = options.harness ?? config.harness;
  if (config.guard !== undefined && !isFullWording(config.guard)) {
    throw new UnreadableFile(
      CONFIG_FILE,
      '"guard" does not read as a ban on all skills; `briefcheck try` shows how a wording reads',
    );
  }
  const { named, results } = options;
  const workspace = loadWorkspace(files, { exclude: config.exclude, folders: config.folders, named, results, harness });
  // Antigravity's plain config folder has a layout of its own, and only its agents show that it is one.
  const isPlain = ({ fields, file }: Agent): boolean =>
    "inheritCustomizations" in fields && /^(?:sub)?agents\//.test(file);
  if (!harness && workspace.agents.some(isPlain)) {
    return openProject(files, { ...options, config, harness: "antigravity" });
  }
  const harnessVersion = versionOf(harness, options, config);
  return {
    config,
    project: analyse(workspace, {
      ...options,
      harness,
      harnessVersion,
      thresholds: config.thresholds,
      installedElsewhere: config.installedElsewhere,
      listingBudget: config.listingBudget,
    }),
  };
}

import type { Skill } from "../../model/definition.ts";
import type { Files } from "../../model/files.ts";
import { folderOf, isInHome } from "../../model/paths.ts";
import type { Fact } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type { Exception, Found, Grant, Occasion, WorkerType } from "../adapter.ts";
import { BY_DEFAULT, no, yes } from "../facts.ts";
import { type Layers, layersOf, pathNamedIn } from "../layers.ts";
import { itemsOf, textOf, valueAt } from "../values.ts";
import type { Config } from "./config.ts";

export const asksForNoFork = (text: string): boolean => /fork_turns\W{1,8}(?:to\W{1,4})?none/.test(text);

export function grantOf(
  { agent, name: role }: WorkerType,
  { main, directive = "" }: Occasion,
  config: Config,
  files: Files,
): Grant {
  const own = agent ? [{ file: agent.file, data: agent.definition.fields }] : [config.roles.get(role) ?? []].flat();
  const all = layersOf([...own, ...config.layers]);
  // A forked worker keeps the parent's menu in its history, whatever its own file hides.
  const isForked = config.forksByDefault && !asksForNoFork(directive);
  const shaping = isForked ? config : all;
  const declared = all.get("skills", "include_instructions");
  const menu = unlessOff(shaping, "skills", "include_instructions");
  const isOverruled = menu.value && declared?.value === false;
  const inherit = isOverruled ? yes('it copies the parent\'s menu unless spawned with `fork_turns: "none"`') : menu;
  const canLoadSkills = config.forksByDefault ? yes(BY_DEFAULT) : unlessOff(all, "features", "shell_tool");
  return {
    declared: declared !== undefined,
    inherit,
    canLoadSkills,
    canDelegate: main ? yes(BY_DEFAULT) : canDelegate(config),
    rules: yes(BY_DEFAULT),
    copiesParent: isForked && !main ? "by default" : undefined,
    exception(name, found): Exception | undefined {
      const allBundled = unlessOff(shaping, "skills", "bundled", "enabled");
      if (!found && !allBundled.value) return { shown: false, loadable: false, reason: allBundled.reason };
      const file = disablingFile(shaping, files, name, found);
      if (file === undefined) return undefined;
      const howToLoad = `Write \`enabled = true\` in its \`[[skills.config]]\` entry in ${file}.`;
      return { shown: false, loadable: false, reason: `${file} disables it in \`skills.config\``, howToLoad };
    },
  };
}

function unlessOff(layers: Layers, ...keys: string[]): Fact {
  const setting = layers.get(...keys);
  if (typeof setting?.value !== "boolean") return yes(BY_DEFAULT);
  return { value: setting.value, reason: `${setting.file} has ${code(`${keys.join(".")} = ${setting.value}`)}` };
}

function canDelegate(config: Config): Fact {
  if (config.forksByDefault) return yes(`${BY_DEFAULT} for this model`);
  const depth = config.get("agents", "max_depth");
  if (typeof depth?.value !== "number") return no("`agents.max_depth` is 1 by default for this model");
  return { value: depth.value > 1, reason: `${depth.file} has ${code(`agents.max_depth = ${depth.value}`)}` };
}

/** The last entry for a skill decides. A path must name its SKILL.md, and a project's config has no say. */
function disablingFile({ layers }: Layers, files: Files, name: string, found?: Found<Skill>): string | undefined {
  for (const { file, data } of layers) {
    if (!isInHome(file) && file.endsWith(".codex/config.toml")) continue;
    const entry = itemsOf(valueAt(data, "skills", "config")).findLast((item) => {
      const path = pathNamedIn(files, folderOf(file), textOf(valueAt(item, "path")));
      if (path === undefined || !found) return valueAt(item, "name") === name;
      return files.identity(path) === files.identity(found.file);
    });
    if (entry) return valueAt(entry, "enabled") === false ? file : undefined;
  }
  return undefined;
}

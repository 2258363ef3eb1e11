import type { Files } from "../../model/files.ts";
import { baseName, folderOf } from "../../model/paths.ts";
import type { Reasoned } from "../../model/scope.ts";
import type { Context } from "../adapter.ts";
import { pathNamedIn } from "../layers.ts";
import { alongStartPath, asRules, filesUnder, firstPresent, present } from "../rule-files.ts";
import { matchesWildcard, stringsOf } from "../values.ts";
import type { Config } from "./config.ts";

export function ruleFiles(context: Context, config: Config): Reasoned[] {
  const { files } = context.workspace;
  const named = (name: string): string[] => alongStartPath(context, (at) => present(files, [at(name)]));
  const names = ["AGENTS.md", ...(config.is2 ? [] : ["CLAUDE.md", "CONTEXT.md"])];
  const inProject = names.map(named).find((found) => found.length > 0);
  return [
    ...asRules(firstPresent(files, ["~/.config/opencode/AGENTS.md", ...(config.is2 ? [] : ["~/.claude/CLAUDE.md"])])),
    ...asRules(inProject ?? []),
    ...config.layers.flatMap(({ file, data }) =>
      asRules(
        stringsOf(data.instructions).flatMap((glob) => filesMatching(files, glob)),
        `\`instructions\` in ${file} names it`,
      ),
    ),
  ];
}

function filesMatching(files: Files, glob: string): string[] {
  const pattern = pathNamedIn(files, "", glob);
  if (pattern === undefined || !pattern.includes("*")) return present(files, pattern ? [pattern] : []);
  const base = folderOf(pattern.slice(0, pattern.indexOf("*")));
  const depthOf = (path: string): number => path.split("/").length;
  const isDeep = pattern.includes("**");
  const below = filesUnder(
    files,
    base,
    baseName(pattern).split("*").at(-1) ?? "",
    isDeep ? undefined : depthOf(pattern) - 1,
  );
  return below.filter(
    (file) => (isDeep || depthOf(file) === depthOf(pattern)) && matchesWildcard(pattern.replace("**/", "*"), file),
  );
}

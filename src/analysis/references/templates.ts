// A launch whose template is gone may no longer read as a launch, so the paths of templates are looked for everywhere.
import { computation } from "../../model/cache.ts";
import type { Document } from "../../model/document.ts";
import { lazy } from "../../model/lazy.ts";
import { baseName, folderOf, isWithin, resolvePath } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import { isManual } from "./material.ts";
import { isStandIn } from "./names.ts";
import type { DanglingReference } from "./reference.ts";
import { matchesAt } from "./scan.ts";
import { isIllustrated, tellsHistory, usageAt } from "./usage.ts";

const IN_FOLDER = String.raw`\b(?:prompts|personas|(?:sub)?agents|briefs|reviewers)/[\w-]+`;
const BY_NAME = String.raw`/[\w-]+-(?:prompt|reviewer)`;
const ROOT = String.raw`\$\{CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\}/|<skill[\w -]*>/`;
/** Its groups are the variable that the path starts from, if any, and the rest. */
const templatePath = lazy(
  () =>
    new RegExp(
      String.raw`\.md\b(?<=(?:${IN_FOLDER}|${BY_NAME})\.md)(?<=[\s\`"(@](${ROOT})?((?:\.\.?/)*\w[\w/-]*\.md))(?!\]\()`,
      "y",
    ),
);
const MADE_AT_RUN_TIME = /\b(?:writ|sav|creat|generat|produc|output|add|cop|mov|delet|extract|split|remov)\w*\b[^;]*$/i;
const SPEAKS_OF_WORKERS = /sub-?agent|dispatch|spawn|launch|delegat/i;

export const TEMPLATE_PATHS = computation("template paths", ({ text }: Document): string[] => {
  const paths = matchesAt(text, ".md", templatePath()).map((match) => match[2] as string);
  return paths.length > 0 && SPEAKS_OF_WORKERS.test(text) ? paths : [];
});

/** Whether the folder of a path is one that is shipped with the file, and not one of the user's project. */
function isShipped({ files, markdownFiles }: Workspace, file: string, path: string): boolean {
  for (let base = folderOf(file); base !== ""; base = folderOf(base)) {
    const folder = resolvePath(base, folderOf(path));
    if (folder && files.kind(folder) === "folder") return markdownFiles.some((other) => isWithin(folder, other));
  }
  return false;
}

/** The paths of workers' prompts that lead nowhere. */
export function findMissingTemplates(workspace: Workspace, documents: readonly Document[]): DanglingReference[] {
  const fileNames = lazy(() => new Set(workspace.markdownFiles.map(baseName)));
  const missing: DanglingReference[] = [];
  for (const document of documents) {
    const paths = workspace.results.of(TEMPLATE_PATHS, document);
    if (paths.every((path) => fileNames().has(baseName(path)))) continue;
    const { file, text } = document;
    const isDefinition = workspace.definedIn(file) !== undefined;
    for (const match of matchesAt(text, ".md", templatePath())) {
      const path = match[2] as string;
      if (fileNames().has(baseName(path)) || isStandIn(baseName(path).slice(0, -3))) continue;
      const name = (match[1] ?? "") + path;
      const end = match.index + ".md".length;
      const range = { start: end - name.length, end };
      if (!isShipped(workspace, file, path)) continue;
      const usage = usageAt(document, range);
      const { sentence, stance, section, isFenced } = usage;
      if (isManual(file, isDefinition, usage) || isIllustrated(usage) || tellsHistory(usage)) continue;
      if (isFenced || stance === "bans" || section === "comment") continue;
      if (MADE_AT_RUN_TIME.test(text.slice(sentence.start, range.start))) continue;
      // No launch was read here, and a skill's other files list paths for many reasons.
      missing.push({ ...document.spanOf(range), name, kind: "template", owner: "project", isNeeded: isDefinition });
    }
  }
  return missing;
}

import { filesUnder } from "../../harness/rule-files.ts";
import { baseName, folderOf, isInHome, resolvePath } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import type { Marks } from "../marks.ts";
import { attachmentsIn, defuse, splitDefused } from "./defuse.ts";
import { isLinkedFromOutside } from "./links.ts";

const RULE_FILES = [
  ...["AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "GEMINI.md"],
  ...[".github/copilot-instructions.md", "~/.copilot/copilot-instructions.md", "~/.config/opencode/AGENTS.md"],
  ...["~/.claude/CLAUDE.md", "~/.codex/AGENTS.md", "~/.codex/AGENTS.override.md", "~/.gemini/GEMINI.md"],
  ...["QWEN.md", "~/.qwen/QWEN.md", "~/.qwen/AGENTS.md"],
];
const RULE_FOLDERS = [
  ".claude/rules",
  "~/.claude/rules",
  ".github/instructions",
  "~/.copilot/instructions",
  ".qwen/rules",
  "~/.qwen/rules",
];
/** Of the files that settings name in the home folder, only those that stand beside a harness's own are copied. */
const NAMED_IN_HOME = /^~\/(?:\.gemini|\.qwen|\.config\/opencode)\//;
const RULE_KEYS = ["description", "paths", "applyTo", "excludeAgent"];

const isMarkdown = (path: string): boolean => /\.md$/i.test(path);

/** A project's file cannot import from the home folder. */
function importedBy(file: string, path: string): string | undefined {
  if (!path.startsWith("~/")) return resolvePath(folderOf(file), path);
  return isInHome(file) ? resolvePath("~", path.slice(2)) : undefined;
}

/**
 * The marked copies of every harness's rule files, and of the files that they import.
 * @param predicted Those that settings name.
 */
export function copyRules(
  workspace: Workspace,
  predicted: readonly string[],
  marks: Marks<string>,
): Map<string, string> {
  const copies = new Map<string, string>();
  const named = predicted.filter((file) => !isInHome(file) || NAMED_IN_HOME.test(file));
  const files = new Set([
    ...RULE_FILES,
    ...RULE_FOLDERS.flatMap((at) => filesUnder(workspace.files, at, ".md")),
    ...named,
  ]);
  for (const file of files) {
    if (!isMarkdown(file)) {
      // It may hold secrets, so it is not read. In a dot folder it may be a harness's own, so it is not even named.
      const isPlain = !/(?:^|\/)\./.test(file) && baseName(file) !== "package.json";
      if (isPlain && workspace.files.kind(file) === "file") copies.set(file, `${marks.for(file)}\n`);
      continue;
    }
    const text = isLinkedFromOutside(workspace.files, file) ? undefined : workspace.document(file)?.text;
    if (!text?.trim()) continue;
    const { head, body } = splitDefused(text, RULE_KEYS);
    // The mark comes first, as some harnesses cut a long file short.
    const copy = defuse(`${head}${marks.for(file)}\n\n${body}`, folderOf(file));
    copies.set(file, copy);
    for (const path of attachmentsIn(copy)) files.add(importedBy(file, path) ?? file);
  }
  return copies;
}

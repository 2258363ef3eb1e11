// Files that lie in a project and are not its to edit: the next install or build would undo the change.
import { valueAt } from "../../harness/values.ts";
import { UnreadableFile } from "../../model/errors.ts";
import type { Fix } from "../../model/finding.ts";
import { memo, weakMemo } from "../../model/lazy.ts";
import { baseName, childOf, folderOf, isInHome, isWithin } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import { parseJson } from "../../parse/settings.ts";
import { isIgnored, patternsAt } from "../../workspace/ignore-files.ts";
import { copyFinderOf } from "./copies.ts";

const DEPENDENCIES = /^(?:node_modules|bower_components|site-packages|\.?venv|apm_modules)$/;
const VENDORED = /^[._]?(?:vendor(?:ed|s)?|third[-_]?party|3rd[-_]?party|externals?|upstream)$/i;
const BUILT = /^(?:dist|[._]?generated)$/;
const SOURCE_ENDINGS = [".tmpl", ".j2", ".hbs", ".template"];
const HEAD_CHARS = 4096;
/** A comment, a quoted notice or a front matter key. A sentence of the text may be about other files. */
const SAYS_GENERATED =
  /(?:<!--|^#(?!#) |^> )[^>\n]{0,80}\b(?:auto-?generated|generated (?:file|from|by)|do not edit)\b|^\s*generated[-_]?(?:by|from):/im;

/** Says, as a clause, why a file is not the project's to edit. */
export const foreignReasonOf = weakMemo((workspace: Workspace): ((file: string) => string | undefined) => {
  const { files } = workspace;
  const copiesOf = copyFinderOf(workspace);

  /** One that cannot be read marks nothing, and is no finding of its own. */
  function readMarks<T>(file: string, read: (text: string) => T): T | undefined {
    try {
      const text = files.read(file);
      return text === undefined ? undefined : read(text);
    } catch (error) {
      if (error instanceof UnreadableFile) return undefined;
      throw error;
    }
  }
  const submodules: readonly string[] =
    readMarks(".gitmodules", (text) => text.match(/(?<=^\s*path\s*=\s*)\S.*\S/gm)) ?? [];
  const attributes = readMarks(".gitattributes", String) ?? "";
  const hasAttribute = (name: string): ((file: string) => boolean) => {
    const lines = attributes.match(new RegExp(String.raw`^[^#\s]\S*(?=.*\s${name}(?:=true)?(?!\S))`, "gm"));
    const rules = lines ? [patternsAt("", lines)] : [];
    return (file) => isIgnored(rules, file, "file");
  };
  const [isMarkedVendored, isMarkedGenerated] = [hasAttribute("linguist-vendored"), hasAttribute("linguist-generated")];
  const lockIn = memo((folder: string) => {
    const file = childOf(folder, "skills-lock.json");
    return readMarks(file, (text) => parseJson(file, text));
  });

  /** `npx skills add` copies a skill to `.HARNESS/skills/NAME`, and records its source beside that. */
  function isInstalled(folder: string): boolean {
    const [, base = "", name] = /^(?:(.*)\/)?\.[^/]+\/skills\/([^/]+)$/.exec(folder) ?? [];
    const entry = name && valueAt(lockIn(base), "skills", name);
    return Boolean(entry) && valueAt(entry, "sourceType") !== "local";
  }

  const isNamed = (folder: string, names: RegExp): boolean =>
    names.test(baseName(folder)) && files.kind(`${folder}/SKILL.md`) === undefined;

  const borrowedIn = memo((folder: string): string | undefined => {
    if (folder === "") return undefined;
    if (DEPENDENCIES.test(baseName(folder))) return `the file belongs to a dependency, in ${folder}`;
    if (submodules.includes(folder) || files.kind(`${folder}/.git`))
      return `the file belongs to the submodule ${folder}`;
    if (isNamed(folder, VENDORED)) return `the file is someone else's copy, in ${folder}`;
    if (isInstalled(folder)) return "skills-lock.json says that the skill is installed from elsewhere";
    return borrowedIn(folderOf(folder));
  });
  const isBuilt = memo(
    (folder: string): boolean => folder !== "" && (isNamed(folder, BUILT) || isBuilt(folderOf(folder))),
  );

  /** With links followed. The safe write refuses one that leaves the project. */
  function realPathOf(file: string): string {
    const [root, real] = [files.identity(""), files.identity(file)].map((path) => path.replaceAll("\\", "/")) as [
      string,
      string,
    ];
    return root !== "" && isWithin(root, real) ? real.slice(root.length + 1) : file;
  }

  const borrowed = (file: string): string | undefined =>
    borrowedIn(folderOf(file)) ?? (isMarkedVendored(file) ? ".gitattributes marks the file as vendored" : undefined);

  const isGenerated = (file: string): boolean =>
    isBuilt(folderOf(file)) ||
    isMarkedGenerated(file) ||
    SOURCE_ENDINGS.some((ending) => files.kind(file + ending)) ||
    SAYS_GENERATED.test(workspace.document(file)?.text.slice(0, HEAD_CHARS) ?? "");

  return memo((file) => {
    if (isInHome(file)) return "the file lies outside the project";
    const copies = copiesOf(file).map(realPathOf);
    // A build that only copies a file makes the same change as the fix does.
    if (copies.every(isGenerated)) return "the file is generated, so the change belongs in its source";
    return copies.map(borrowed).find(Boolean);
  });
});

export const filesOf = ({ edits, relinks = [] }: Fix): string[] => [
  ...new Set([...edits, ...relinks].map(({ file }) => file)),
];

/** The fix, with a doubt if it would write into a file that is not the project's own. */
export function vetted(workspace: Workspace, fix: Fix): Fix {
  if (fix.doubt) return fix;
  for (const file of filesOf(fix)) {
    const reason = foreignReasonOf(workspace)(file);
    if (reason) return { ...fix, doubt: reason };
  }
  return fix;
}

import { childOf, folderOf, isInHome, isWithin, resolvePath } from "../../model/paths.ts";
import type { Range } from "../../model/span.ts";
import type { Workspace } from "../../model/workspace.ts";
import { matchesOf } from "../../text/search.ts";

/** A path to a file, as written. */
export interface Link extends Range {
  readonly target: string;
}

const EXTENSION = /\.(?:md|MD)(?![\w-]|\.\w)/g;
/** A prompt may also be kept as plain text. */
export const PROMPT_EXTENSION = /\.(?:md|MD|txt)(?![\w-]|\.\w)/g;
const BARE_PATH = /[^\s`"'“”‘’()[\]|,;=]*$/;
const DELIMITED_PATH = /(?:\]\(<?|`)([^`()<>\n]*)$/;
const MAX_PATH = 240;

/** The paths in a text that starts at `offset`. One with a space is given whole, then from its last word. */
export function findLinks(text: string, offset = 0, extensions = EXTENSION): Link[] {
  const links: Link[] = [];
  let floor = 0;
  for (const { index, 0: extension } of matchesOf(extensions, text)) {
    const end = index + extension.length;
    const before = text.slice(Math.max(floor, index - MAX_PATH), index);
    const word = before.slice(Math.max(before.lastIndexOf(" "), before.lastIndexOf("\n")) + 1);
    floor = end;
    if (text[end] === "]" && text[end + 1] === "(") continue;
    let path = BARE_PATH.exec(word)?.[0] ?? "";
    // Only a path that is delimited at both ends may hold spaces.
    if (path === word && /[`)>]/.test(text[end] ?? "")) {
      const spaced = DELIMITED_PATH.exec(before)?.[1];
      if (spaced?.includes(" ")) links.push(linkOf(spaced + extension.toLowerCase(), end + offset));
    }
    path = path.replace(/^(?:\*+|<(?![\w-]+>))?@?/, "");
    if (path && !path.includes("://")) links.push(linkOf(path + extension.toLowerCase(), end + offset));
  }
  return links;
}

const linkOf = (path: string, end: number): Link => ({
  target: path.replaceAll("\\", "/").replaceAll("%20", " "),
  start: end - path.length,
  end,
});

export const hasPlaceholder = (text: string): boolean => /[<>{}[\]$*%…]|\.\.\./.test(text);

const VARIABLE_ROOT = /^(?:\$\{?[\w:.-]+\}?|\{+[\w.-]+\}+|<[\w -]+>|%\w+%)\//;
const INSTALLED_ROOT = /^(?:~\/|\/|[A-Za-z]:\/|\.(?:claude|agents|codex|cursor|gemini|opencode|github)\/)/;

/** Not "x.md", "./x.md" or "<folder>/x.md", which could be anywhere. */
export const namesFolder = (target: string): boolean => /\w\//.test(target.replace(VARIABLE_ROOT, ""));

export interface LinkResolver {
  /** The file that a link in `from` leads to. Never one outside the project and the skill folders. */
  resolve(from: string, target: string): string | undefined;
  /** As `resolve`, but a placeholder in the file's name stands for every file that fits. */
  resolveAll(from: string, target: string): string[];
}

export function createLinkResolver(
  workspace: Workspace,
  skillFolderOf: (file: string) => string | undefined,
): LinkResolver {
  const { files } = workspace;

  /** The folders that an author may have had in mind, nearest first. */
  function basesOf(file: string): string[] {
    const skillFolder = skillFolderOf(file);
    const bases: string[] = [];
    for (let folder = folderOf(file); folder !== "" && folder !== "~"; folder = folderOf(folder)) {
      const isAboveSkill = skillFolder !== undefined && !isWithin(skillFolder, folder);
      if (!isAboveSkill || !/(?:^|\/)\.[^/]+$/.test(folder)) bases.push(folder);
    }
    return isInHome(file) ? bases : [...bases, ""];
  }

  const isAllowed = (path: string): boolean =>
    !isInHome(path) ||
    skillFolderOf(path) !== undefined ||
    workspace.definedIn(path) !== undefined ||
    workspace.skills.some(({ plugin }) => plugin && isInHome(plugin.folder) && isWithin(plugin.folder, path));

  function locate(from: string, target: string, kind: "file" | "folder"): string | undefined {
    const exists = (path: string | undefined): path is string =>
      path !== undefined && isAllowed(path) && files.kind(path) === kind;
    const bases = basesOf(from);
    for (const path of spellings(target)) {
      for (const base of bases) {
        const found = resolvePath(base, path);
        if (exists(found)) return found;
      }
    }
    const inHome = /^(?:~|\$HOME|\$\{HOME\})\//.exec(target);
    const installed = inHome ? resolvePath("~", target.slice(inHome[0].length)) : undefined;
    return exists(installed) ? installed : undefined;
  }

  /** A skill may name its prompt from the folder that holds it, such as `references`. */
  function inSubfolder(from: string, target: string): string | undefined {
    const skillFolder = skillFolderOf(from);
    if (!skillFolder || !/^\w/.test(target) || hasPlaceholder(target)) return undefined;
    return files
      .list(skillFolder)
      .flatMap(({ name, kind }) => (kind === "folder" && resolvePath(childOf(skillFolder, name), target)) || [])
      .find((path) => isWithin(skillFolder, path) && files.kind(path) === "file");
  }

  return {
    resolve: (from, target) => locate(from, target, "file"),
    resolveAll(from, target) {
      const name = target.slice(target.lastIndexOf("/") + 1);
      if (!hasPlaceholder(name)) return [locate(from, target, "file") ?? inSubfolder(from, target) ?? []].flat();
      const folder = target.includes("/") ? locate(from, folderOf(target), "folder") : undefined;
      if (folder === undefined) return [];
      const prefix = /^[\w.-]*/.exec(name)?.[0] ?? "";
      const suffix = name.split(/[>}\]*]/).at(-1) as string;
      return files
        .list(folder)
        .filter((entry) => entry.kind === "file" && entry.name.startsWith(prefix) && entry.name.endsWith(suffix))
        .map((entry) => childOf(folder, entry.name));
    },
  };
}

/** A path as it may stand in the source tree: an installed path loses its leading folders one by one. */
function spellings(target: string): string[] {
  const path = target.replace(VARIABLE_ROOT, "");
  if (hasPlaceholder(path)) return [];
  if (!INSTALLED_ROOT.test(path)) return [path];
  const parts = path.split("/").filter((part) => part !== "" && part !== "~");
  return parts.slice(0, -1).map((_, index) => parts.slice(index).join("/"));
}

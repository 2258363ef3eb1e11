// Paths that a program follows: the entries of a plugin's manifest or a marketplace, and symbolic links.
import { itemsOf, textOf, valueAt } from "../../harness/values.ts";
import type { BrokenLink } from "../../model/files.ts";
import { baseName, childOf, folderOf, isWithin, resolvePath } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import { findJsonString } from "../../parse/json-strings.ts";
import { type DanglingReference, rewrite } from "./reference.ts";
import { homeOf, type OldName, segmentOf } from "./renamed.ts";

const MANIFESTS = [".claude-plugin/plugin.json", ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json"];
const MARKETPLACE = ".claude-plugin/marketplace.json";
const PARTS = ["skills", "commands", "agents"];
const STANDS_FOR_DEFINITIONS = /(?:^|\/)(?:skill|agent|command)s?(?:\/[^/]+)?$|(?:^|\/)SKILL\.md$/;

/** `path` is undefined if it leads out of the project. */
type BrokenPath = DanglingReference & { readonly path: string | undefined };

interface Entry {
  readonly keys: readonly (string | number)[];
  /** The folder that the path starts from. */
  readonly base: string;
  readonly written: string;
}

const partsOf = (data: unknown, base: string, keys: Entry["keys"] = []): Entry[] =>
  PARTS.flatMap((part) => {
    const value = valueAt(data, part);
    const entries = Array.isArray(value)
      ? value.map((item, at) => [item, [part, at]] as const)
      : [[value, [part]] as const];
    return entries.map(([item, own]) => ({ keys: [...keys, ...own], base, written: textOf(item) }));
  }).filter(({ written }) => written.includes("/"));

const pluginsOf = (data: unknown, folder: string): Entry[] =>
  itemsOf(valueAt(data, "plugins")).flatMap((plugin, at) => {
    const written = textOf(valueAt(plugin, "source"));
    const base = written.startsWith(".") ? resolvePath(folder, written) : undefined;
    if (base === undefined) return [];
    return [{ keys: ["plugins", at, "source"], base: folder, written }, ...partsOf(plugin, base, ["plugins", at])];
  });

/** The same path with a renamed definition's new name in it, if that leads somewhere. */
function follow({ files }: Workspace, base: string, written: string, old: readonly OldName[]) {
  const parts = written.split("/");
  for (const { from, target, isGuess } of old) {
    const at = parts.findLastIndex((part) => part.replace(/\..*/, "") === from);
    if (!target || at < 0) continue;
    const path = parts.with(at, segmentOf(target.file) + parts[at]?.slice(from.length)).join("/");
    const end = resolvePath(base, path);
    if (end === undefined || !files.kind(end) || !target.placements.some(({ file }) => isWithin(homeOf(file), end)))
      continue;
    const doubt = isGuess ? `\`${target.name}\` only resembles \`${from}\`, and may be something else` : undefined;
    return { path, from, target, doubt };
  }
  return undefined;
}

function inManifests(workspace: Workspace, folder: string, old: readonly OldName[]): BrokenPath[] {
  const { files, settings } = workspace;
  return [...MANIFESTS, MARKETPLACE].flatMap((name) => {
    const file = childOf(folder, name);
    const entries =
      name === MARKETPLACE ? pluginsOf(settings(file), folder) : partsOf(files.kind(file) && settings(file), folder);
    return entries.flatMap(({ keys, base, written }): BrokenPath[] => {
      const path = resolvePath(base, written);
      // A pattern or a variable is the harness's to resolve, and a plugin that is missing whole is one fault.
      if (path === undefined || files.kind(path) || /[*$]/.test(written) || !files.kind(base)) return [];
      const document = workspace.document(file);
      const range = document && findJsonString(document, keys);
      if (!document || !range) return [];
      const moved = follow(workspace, base, written, old);
      const fix = moved && rewrite(document, range, moved.path, moved.doubt);
      const successor = moved?.target.name;
      return [
        {
          ...document.spanOf(range),
          kind: "path",
          name: written,
          owner: ownerOf(workspace, path),
          path,
          isNeeded: true,
          renamedTo: moved?.path,
          successor,
          fix,
        },
      ];
    });
  });
}

/** What lies in an empty folder, as a submodule is before it is fetched, or is ignored, as a build's output is, may yet come. */
function ownerOf(workspace: Workspace, path: string): DanglingReference["owner"] {
  const { files } = workspace;
  let missing = path;
  while (folderOf(missing) !== "" && !files.kind(folderOf(missing))) missing = folderOf(missing);
  const listed =
    `${workspace.document(".gitmodules")?.text ?? ""}\n${workspace.document(".gitignore")?.text ?? ""}`.split(/\s+/);
  const mayCome = listed
    .map((line) => line.replace(/^\/|\/\*?$/g, ""))
    .some((line) => line !== "" && (isWithin(line, path) || line === baseName(missing)));
  return mayCome || workspace.brokenLinks.some(({ file }) => file === missing) ? "others" : "project";
}

function brokenLink(workspace: Workspace, { file, target }: BrokenLink, old: readonly OldName[]): BrokenPath[] {
  if (!STANDS_FOR_DEFINITIONS.test(file)) return [];
  const folder = folderOf(file);
  const path = /^(?:[a-z]:)?[\\/]/i.test(target) ? undefined : resolvePath(folder, target);
  const moved = path === undefined ? undefined : follow(workspace, folder, target, old);
  // The link's own name is the skill's name on some harnesses.
  const name =
    moved && baseName(file).replace(/^[^.]*/, (stem) => (stem === moved.from ? segmentOf(moved.target.file) : stem));
  const movedTo = name && name !== baseName(file) ? childOf(folder, name) : undefined;
  const doubt =
    movedTo && workspace.files.kind(movedTo)
      ? `\`${movedTo}\` exists, so this link may only need deleting`
      : moved?.doubt;
  const fix = moved && {
    title: `Point it at \`${moved.path}\``,
    edits: [],
    relinks: [{ file, from: target, to: moved.path, ...(movedTo && { movedTo }) }],
    doubt,
  };
  const owner = path === undefined ? "others" : ownerOf(workspace, path);
  return [
    {
      file,
      line: 1,
      endLine: 1,
      kind: "link",
      path,
      name: target,
      owner,
      isNeeded: true,
      renamedTo: moved?.path,
      successor: moved?.target.name,
      fix,
    },
  ];
}

export const findBrokenPaths = (
  workspace: Workspace,
  old: readonly OldName[],
  leftOut: () => readonly string[],
): DanglingReference[] =>
  [
    ...workspace.pluginFolders.flatMap((folder) => inManifests(workspace, folder, old)),
    ...workspace.brokenLinks.flatMap((link) => brokenLink(workspace, link, old)),
  ].filter(({ path }) => path === undefined || !leftOut().some((file) => isWithin(path, file)));

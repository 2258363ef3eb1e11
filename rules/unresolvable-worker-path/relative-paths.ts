import {
  code,
  folderOf,
  isWithin,
  matchesOf,
  type Problem,
  type Project,
  plural,
  type Range,
  resolvePath,
  spanIn,
  type Usage,
  uniqueBy,
  usageAt,
  type Variable,
  type WorkerText,
} from "../../src/engine/rule-api.ts";
import { fixFor } from "./fix.ts";

/** Found by its ending, which is quicker than trying every word. */
const PATH = /\.(?:md|json|ya?ml|txt|py|sh|m?js|ts)\b(?<=(?:^|[\s`("'@*])([\w.-]{1,60}\/[\w./-]{1,160}))/g;
const OPENS = /^(?:read|load|follow|consult|run|execute|use|apply|open|check|see|refer|reference|review)$/;
/** Folders of a plugin that the user's project is unlikely to have as well. */
const PLUGINS_OWN = /^(?:skills|agents|commands|references?|shared|knowledge|prompts)\//;

interface Stray extends Range {
  readonly written: string;
  /** The file that it means, and how it must be written. */
  readonly target: string;
  readonly usage: Usage;
}

/** The file that a path leads to from the author's side, if it leads nowhere from the worker's. */
function targetOf(written: string, { document, owner, form }: WorkerText, { workspace }: Project): string | undefined {
  const from = (folder: string): string | undefined => {
    const file = resolvePath(folder, written);
    return file !== undefined && workspace.files.kind(file) === "file" ? file : undefined;
  };
  const { plugin } = owner ?? {};
  // A plugin runs in its user's project, and anything else in this one.
  const project = /^(.*?)\/?\.claude\//.exec(document.file)?.[1] ?? "";
  if (!plugin && (from(project) || from(""))) return undefined;
  const beside = from(folderOf(document.file)) ?? (owner?.kind === "skill" ? from(folderOf(owner.file)) : undefined);
  if (beside) return beside;
  const inPlugin = plugin && PLUGINS_OWN.test(written.replace(/^\.\//, "")) ? from(plugin.folder) : undefined;
  if (inPlugin || form !== "agent-body" || !plugin) return inPlugin;
  return plugin.folder !== "" && isWithin(plugin.folder, written) ? from("") : undefined;
}

/** The path as the harness resolves it for this text, if there is such a way to write it. */
function rewritten(
  target: string,
  { owner, document }: WorkerText,
  variables: readonly Variable[],
): string | undefined {
  if (!owner || owner.file !== document.file) return undefined;
  const bases = [
    ["skill folder", folderOf(owner.file)],
    ["plugin folder", owner.plugin?.folder],
  ] as const;
  for (const [standsFor, folder] of bases) {
    const variable = variables.find((each) => each.standsFor === standsFor && each.isReplacedIn(owner));
    if (variable && folder !== undefined && isWithin(folder, target))
      return `${variable.written}/${target.slice(folder === "" ? 0 : folder.length + 1)}`;
  }
  const isInstalled = owner.placements.every(({ harnesses, plugin }) => harnesses.length > 0 && !plugin);
  return isInstalled && /^\.[^/]+\//.test(owner.file) ? target : undefined;
}

const isOpened = ({ usage }: Stray): boolean =>
  OPENS.test(usage.verb ?? "") || usage.isForeign || usage.passage.kind === "fence";

/** The paths that start at the author's file, where a worker starts in the project. One problem for a text. */
export function* relativePaths(
  source: WorkerText,
  variables: readonly Variable[],
  project: Project,
): Iterable<Problem> {
  const strays = matchesOf(PATH, source.text).flatMap(({ index, 0: ending, 1: written = "" }): Stray[] => {
    const target = targetOf(written, source, project);
    const end = index + ending.length;
    const start = end - written.length;
    const usage = target && target !== source.document.file ? usageAt(source.outline(), start) : undefined;
    return target && usage ? [{ written, target, usage, start, end }] : [];
  });
  const isRead = ({ usage }: Stray): boolean => /^(?:read|load|follow|run|execute)$/.test(usage.verb ?? "");
  const first = strays.find(isRead) ?? strays.find(isOpened) ?? strays[0];
  if (!first) return;
  const { owner, form } = source;
  const isLost = form === "agent-body" && owner?.plugin !== undefined;
  const others = uniqueBy(strays, ({ written }) => written).length - 1;
  const paths = strays.map(({ target }) => rewritten(target, source, variables));
  const path = paths[strays.indexOf(first)];
  const title = `Write ${code(path ?? "")}${others > 0 ? ", and the others alike" : ""}`;
  const other = project.scopes.evidentFor(owner).find((id) => id !== source.worker()?.harness);
  const isLink = ({ start }: Stray): boolean => source.text[start - 1] === "(";
  const doubt =
    other && path?.startsWith("$")
      ? `${project.scopes.titleOf(other)} reads this file too, and may not replace the variable`
      : strays.some(isLink)
        ? "a link would no longer work for people"
        : undefined;
  const changes = strays.flatMap((stray, at) => (paths[at] ? [{ ...stray, text: paths[at] }] : []));
  yield {
    ...spanIn(source, first),
    severity: isLost && isRead(first) ? "error" : isRead(first) || (isLost && isOpened(first)) ? "warning" : "note",
    message: `${code(first.written)}${others > 0 ? ` and ${plural(others, "other path")} lead` : " leads"} nowhere from the project's folder, where the worker starts`,
    help: path ? `${title}.` : "Give the worker the absolute path in its prompt.",
    key: first.written,
    ...(path && { fix: fixFor(source, title, changes, doubt) }),
  };
}

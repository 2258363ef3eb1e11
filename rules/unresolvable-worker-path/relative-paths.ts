import {
  code,
  type Definition,
  folderOf,
  isWithin,
  leadInOf,
  matchesOf,
  type Problem,
  type Project,
  plural,
  type Range,
  resolvePath,
  type Severity,
  signOfPlainInstall,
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
const READS = /^(?:read|load|follow|run|execute|cat|bash|python3?|node)$/;
const READING_LIST = /(?:^|[,.:] |\*\*|must |first )(?:read|load)\b[^.\n]{0,60}:\W*$/i;
const CONSULTS = /^(?:read|follow|consult|use|apply|open|check|see|refer|reference|review)$/;
const FOREIGN_READING = /[読读讀읽]|加载|実行|运行|실행|\b(?:lies|lese|lade|lis|lisez|lire|lee|leer|leia|ler)\b/i;
/** Folders of a plugin that the user's project is unlikely to have as well. */
const PLUGINS_OWN = /^(?:\.\/)?(?:skills|agents|commands|references?|shared|knowledge|prompts)\//;
/** The user's project may have these too. */
const MAY_BE_PLUGINS = /^(?:\.\/)?(?:scripts|templates)\//;
/** Kept for a worker to open. Other files are as often named only as the source of a rule. */
const MATERIAL = /(?:^|\/)(?:references?|templates?|knowledge|resources|assets|scripts|_?shared[\w-]*)\//;
/** The text says where its paths start, or how to find them. */
const EXPLAINED =
  /\b(?:relative to|resolved? (?:\w+ ){0,3}(?:against|from|under)) (?:the |this |your )?\W{0,3}(?:plugin|skill|CLAUDE_)|\b(?:plugin|skill)[ _](?:root|dir(?:ectory)?|path)\b(?<!CLAUDE_\w+)/i;

interface Stray extends Range {
  readonly written: string;
  /** The file that it means. */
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
  const isOwn = PLUGINS_OWN.test(written);
  const inPlugin = plugin && (isOwn || MAY_BE_PLUGINS.test(written)) ? from(plugin.folder) : undefined;
  if (inPlugin || form !== "agent-body") return inPlugin;
  if (plugin?.folder && isWithin(plugin.folder, written)) return from("");
  // The text of an agent that was once a skill's.
  const skills = isOwn ? workspace.skills.filter((skill) => skill.plugin === plugin && skill.origin === "project") : [];
  const [inSkill, another] = skills.flatMap(({ file }) => from(folderOf(file)) ?? []);
  return another ? undefined : inSkill;
}

/** The path in a form that the worker can follow, if the text has one. */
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
  return !owner.plugin && owner.file.startsWith(".claude/") ? target : undefined;
}

/** "Read x", "Read: x", or `cat x` in a fence. */
function isRead({ usage: { verb, sentence, at, passage } }: Stray): boolean {
  const opensItem = passage.item !== undefined && sentence.tokens.slice(0, at).every(({ kind }) => kind === "mark");
  if (opensItem && READING_LIST.test(leadInOf(passage)?.text ?? "")) return true;
  const before = sentence.tokens.slice(0, at).findLast(({ kind }) => kind !== "mark")?.word;
  const isCommand = passage.kind === "fence" || sentence.tokens[at]?.kind === "code";
  const opening = isCommand ? sentence.tokens[at]?.word.split(" ", 1)[0] : undefined;
  return [verb, before, opening].some((word) => READS.test(word ?? "")) && !/^(?:see|in|per)$/.test(before ?? "");
}

function isConsulted({ usage: { verb, sentence, at, isForeign }, target, written }: Stray): boolean {
  if (isForeign && FOREIGN_READING.test(sentence.text)) return true;
  if (!MATERIAL.test(target) || sentence.clauseOf(at).link === "aside") return false;
  // A link is there for people as well.
  if (sentence.tokens[at]?.kind === "link") return READS.test(verb ?? "");
  return CONSULTS.test(verb ?? "") || written.startsWith("../");
}

/** A preloaded skill comes with its folder, and so does a template that the worker opens itself. */
function isNearKnownFile({ target }: Stray, source: WorkerText): boolean {
  const known: readonly Pick<Definition, "file">[] =
    source.form === "template" ? [source.document] : (source.worker()?.preloaded ?? []);
  return known.some(({ file }) => isWithin(folderOf(file), target));
}

function severityOf(stray: Stray, source: WorkerText): Severity {
  if (EXPLAINED.test(source.text) || isNearKnownFile(stray, source)) return "note";
  const isLost = source.form === "agent-body" && source.owner?.plugin !== undefined;
  if (isRead(stray)) return isLost && !MAY_BE_PLUGINS.test(stray.written) ? "error" : "warning";
  return isLost && isConsulted(stray) ? "warning" : "note";
}

function doubtOf(
  strays: readonly Stray[],
  path: string,
  source: WorkerText,
  { scopes, workspace }: Project,
): string | undefined {
  const plain = source.owner?.plugin && path.includes("PLUGIN") && signOfPlainInstall(source.owner.plugin, workspace);
  if (plain) return plain;
  const other = scopes.evidentFor(source.owner).find((id) => id !== source.worker()?.harness);
  if (other && path.startsWith("$"))
    return `${scopes.titleOf(other)} reads this file too, and may not replace the variable`;
  if (strays.some(({ start }) => source.text.startsWith("](", start - 2)))
    return "a link would no longer work for people";
  const isAmbiguous = ({ written }: Stray): boolean =>
    MAY_BE_PLUGINS.test(written) ||
    (!written.startsWith("../") && !MATERIAL.test(written) && !written.startsWith("skills/"));
  return strays.some(isAmbiguous) ? "the path may mean a file of the user's project" : undefined;
}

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
    // A worker has its own file already.
    const isNew = target && target !== source.document.file && target !== source.worker()?.definition?.file;
    const usage = isNew ? usageAt(source.outline(), start) : undefined;
    return target && usage ? [{ written, target, usage, start, end }] : [];
  });
  const first = strays.find(isRead) ?? strays.find(isConsulted) ?? strays[0];
  if (!first) return;
  const others = uniqueBy(strays, ({ written }) => written).length - 1;
  const path = rewritten(first.target, source, variables);
  // The worker has the right path already, and the short one may be only a name for it.
  const isSpeltOut = path?.startsWith("$") === true && source.text.includes(path);
  const title = `Write ${code(path ?? "")}${others > 0 ? ", and the others alike" : ""}`;
  const changes = strays.flatMap(({ start, end, target }) => {
    const text = rewritten(target, source, variables);
    return text ? [{ start, end, text }] : [];
  });
  const subject =
    others > 0 ? `${code(first.written)} and ${plural(others, "other path")} lead` : `${code(first.written)} leads`;
  yield {
    ...spanIn(source, first),
    severity: isSpeltOut ? "note" : severityOf(first, source),
    message: `${subject} nowhere from the project's folder, where the worker starts`,
    help: path ? `${title}.` : "Give the worker the absolute path in its prompt.",
    key: first.written,
    ...(path && !isSpeltOut && { fix: fixFor(source, title, changes, doubtOf(strays, path, source, project)) }),
  };
}

import type { Block, Document } from "../model/document.ts";
import { folderOf } from "../model/paths.ts";
import { commentMarkOf } from "../model/script.ts";
import type { Brief, Site } from "../model/site.ts";
import { SUPPRESSION_MARK, type Suppression } from "../model/suppression.ts";
import type { Workspace } from "../model/workspace.ts";

const COMMENT = /^[ \t>]{0,80}(<!--|#|\/\/)[ \t]{0,8}briefcheck-ignore\b(.*)$/gm;

/** The last line of a file's front matter, where comments start with `#`. TOML is all front matter. */
export function lastSettingsLine(document: Document): number {
  if (document.file.endsWith(".toml")) return document.lineAt(document.text.length);
  const { bodyOffset } = document.frontMatter;
  return bodyOffset === 0 ? 0 : document.lineAt(bodyOffset - 1);
}

/** The paragraph, heading, fence or table at a line. */
export function leafAt(blocks: readonly Block[], line: number): Block | undefined {
  const block = blocks.find((candidate) => candidate.line <= line && line <= candidate.endLine);
  return block?.children.length ? leafAt(block.children, line) : block;
}

/** The last line that is indented under a line of code. */
function statementEnd(document: Document, line: number): number {
  const indentAt = (at: number): number =>
    document.text.slice(document.offsetOfLine(at), document.offsetOfLine(at + 1)).search(/\S/);
  let end = line;
  while (
    indentAt(end + 1) > indentAt(line) ||
    (document.text[document.offsetOfLine(end + 1) - 2] === "\\" && indentAt(end + 1) >= 0)
  )
    end++;
  return end;
}

function suppressionsIn(document: Document, briefs: readonly Brief[], codeLines: ReadonlySet<number>): Suppression[] {
  const mark = commentMarkOf(document.file);
  const comments = [...document.text.matchAll(COMMENT)];
  const commentLines = new Set(comments.map(({ index }) => document.lineAt(index)));
  const lastLine = document.lineAt(document.text.length);
  const isBlank = (line: number): boolean =>
    /^[\s>]*$/.test(document.text.slice(document.offsetOfLine(line), document.offsetOfLine(line + 1)));

  return comments.flatMap(({ index, 1: opener, 2: rest = "" }) => {
    const line = document.lineAt(index);
    let next = line;
    while (next < lastLine && (commentLines.has(next) || isBlank(next))) next++;
    // In a page, such a comment counts above a launch in a fenced workflow.
    const inCode = mark ? opener === mark : opener === "//" && codeLines.has(next);
    const inSettings = !mark && line <= lastSettingsLine(document);
    if (!inCode && (mark || opener !== (inSettings ? "#" : "<!--"))) return [];
    const insideBrief = briefs.some((brief) => brief.line <= line && line <= brief.endLine);
    if (!inCode && !inSettings && !insideBrief && leafAt(document.blocks, line)?.kind === "fence") return [];

    const covers = inSettings
      ? { line: 1, endLine: lastSettingsLine(document) }
      : { line, endLine: inCode ? statementEnd(document, next) : (leafAt(document.blocks, next)?.endLine ?? next) };
    const [, rules = "", reason = ""] = /^(.*?)(?:(?::|\s--\s|\s[–—]\s)(.*))?$/.exec(rest.split("-->")[0] ?? "") ?? [];
    const place = { file: document.file, line, endLine: line, covers, insideBrief, reason: reason.trim() };
    return rules
      .trim()
      .split(/[\s,]+/)
      .map((rule) => ({ ...place, rule }));
  });
}

/** The comments in definitions, in files of a skill's folder, and in other files that hold a site or a brief. */
export function findSuppressions(workspace: Workspace, sites: readonly Site[]): Suppression[] {
  const definitions = [...workspace.skills, ...workspace.agents].filter(({ origin }) => origin === "project");
  const skillFolders = new Set(definitions.filter(({ kind }) => kind === "skill").map(({ file }) => folderOf(file)));
  const isInSkill = (path: string): boolean => path !== "" && (skillFolders.has(path) || isInSkill(folderOf(path)));
  const briefs = sites.flatMap(({ launches }) => launches.flatMap((launch) => launch.briefs));
  const files = new Set([...definitions, ...sites, ...briefs].map(({ file }) => file));
  for (const file of workspace.markdownFiles) if (!workspace.definedIn(file) && isInSkill(file)) files.add(file);

  return [...files].flatMap((file) => {
    const document = workspace.document(file);
    if (!document?.includes(SUPPRESSION_MARK)) return [];
    // A body is a brief as a whole, so it has no outside to put a comment in.
    const bounded = briefs.filter(
      (brief) => brief.file === file && !brief.form.endsWith("-body") && brief.form !== "prose",
    );
    const codeLines = sites.flatMap((site) => (site.isInCode && site.file === file ? site.line : []));
    return suppressionsIn(document, bounded, new Set(codeLines));
  });
}

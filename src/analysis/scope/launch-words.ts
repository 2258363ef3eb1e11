import type { Site } from "../../model/site.ts";
import type { Workspace } from "../../model/workspace.ts";

/** What a site says to the parent, the arguments of its call included: its lines, less the briefs among them. */
export function launchWords(site: Site, { document }: Pick<Workspace, "document">): string {
  const { directive, file, line, endLine, kind, launches } = site;
  const page = kind === "fork" || site.isInCode ? undefined : document(file);
  if (!page) return directive;
  const end = page.offsetOfLine(endLine + 1);
  const briefs = launches
    .flatMap((launch) => launch.briefs)
    .filter((brief) => brief.file === file && brief.start < end);
  const words = [directive];
  let at = page.offsetOfLine(line);
  for (const brief of briefs.sort((a, b) => a.start - b.start)) {
    words.push(page.text.slice(at, brief.start));
    at = Math.max(at, brief.end);
  }
  return [...words, page.text.slice(at, end)].join("\n");
}

// A finding's fix, for people and for programs.
import type { Finding, Fix } from "../model/finding.ts";
import type { Workspace } from "../model/workspace.ts";

/** Says who makes a fix: the tool, by `means`, or the reader, and then why. */
export function withFix(help: string, fix: Fix | undefined, means: string): string {
  if (!fix) return help;
  return fix.doubt ? `${help} This is left to you: ${fix.doubt}.` : `${help} ${means}`;
}

/** The help of a finding, and whether `--fix` carries it out. */
export const nextStepOf = ({ help, fix, rule, severity }: Finding): string =>
  withFix(help, fix, `\`briefcheck --fix${severity === "note" ? ` --rule ${rule}` : ""}\` does it.`);

export function fixJson(workspace: Workspace, { title, doubt, edits, relinks = [] }: Fix) {
  const positionOf = (file: string, offset: number): [number, number] => {
    const { line = 1, column = 1 } = workspace.document(file)?.spanOf({ start: offset, end: offset }) ?? {};
    return [line, column];
  };
  return {
    title,
    certain: doubt === undefined,
    reason: doubt ?? null,
    edits: edits.map(({ file, start, end, text }) => {
      const [[line, column], [endLine, endColumn]] = [positionOf(file, start), positionOf(file, end)];
      return { file, line, column, endLine, endColumn, text };
    }),
    ...(relinks.length > 0 && { links: relinks }),
  };
}

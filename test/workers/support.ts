import { findingsOf } from "../support/project.ts";

export type Tree = Record<string, string>;

export const PLUGIN = { ".claude-plugin/plugin.json": '{ "name": "kit" }' };

/** A definition named after its file or folder. */
export const defined = (file: string, keys: string, body: string): Tree => {
  const name = /([\w-]+)(?:\/SKILL|\.agent)?\.md$/.exec(file)?.[1];
  return { [file]: `---\nname: ${name}\ndescription: The ${name}.\n${keys ? `${keys}\n` : ""}---\n\n${body}\n` };
};

export const levels = (rule: string, files: Tree, options = {}) =>
  findingsOf(rule, files, options)
    .map(({ severity }) => severity)
    .join();

/** The files once a rule's certain fixes are made. */
export function fixed(rule: string, files: Tree): Tree {
  const edits = findingsOf(rule, files).flatMap(({ fix }) => (fix && !fix.doubt ? fix.edits : []));
  const after = { ...files };
  for (const { file, start, end, text } of new Map(
    edits.sort((a, b) => b.start - a.start).map((edit) => [`${edit.file} ${edit.start}`, edit]),
  ).values())
    after[file] = `${after[file]?.slice(0, start)}${text}${after[file]?.slice(end)}`;
  return after;
}

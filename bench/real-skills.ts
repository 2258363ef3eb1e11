import { cpSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The `SKILL.md` files below a folder, by path. */
export const skillFilesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => basename(path) === "SKILL.md")
    .map((path) => join(folder, path))
    .sort();

/** Writes a project with every `step`-th of these skills. */
export function writeSample(folder: string, files: readonly string[], step: number): string {
  for (const file of files.filter((_, at) => at % step === 0))
    cpSync(file, join(folder, ".claude/skills", basename(dirname(file)), "SKILL.md"));
  return folder;
}

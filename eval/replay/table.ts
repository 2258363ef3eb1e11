import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The rows of a file in this folder, without its heading. */
export const readTable = (name: string): string[][] =>
  readFileSync(join(__dirname, name), "utf8")
    .split(/\r?\n/)
    .slice(1)
    .flatMap((line) => (line ? [line.split("\t")] : []));

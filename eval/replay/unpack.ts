// npx tsx eval/replay/unpack.ts CLONES FOLDER
// Copies the transcripts that transcripts.tsv points to from CLONES/OWNER+NAME into FOLDER/work and FOLDER/held.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "./table.ts";

const [clones, folder] = process.argv.slice(2);
if (!clones || !folder) throw new Error("usage: npx tsx eval/replay/unpack.ts CLONES FOLDER");

for (const [repository = "", commit, path, session, set = ""] of readTable("transcripts.tsv")) {
  const name = repository.replace("/", "+");
  const bytes = execFileSync("git", ["cat-file", "blob", `${commit}:${path}`], {
    cwd: join(clones, name),
    maxBuffer: 2 ** 28,
  });
  mkdirSync(join(folder, set), { recursive: true });
  writeFileSync(join(folder, set, `${name}+${session}.jsonl`), bytes);
}

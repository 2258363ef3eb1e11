import { existsSync } from "node:fs";
import { holdsSecret } from "../../hook/secrets.ts";
import { readBytes } from "../../hook/store.ts";
import { gitAnswer } from "../../workspace/git/run.ts";
import { isSecret } from "../file-kinds.ts";
import { below } from "../paths.ts";
import { checkoutOf } from "../repository.ts";
import type { Change } from "./changes.ts";

/** Git's index spells out each tracked path after its length. Looking there spares most edits the start of git. */
function isTracked(root: string, path: string): boolean {
  const name = Buffer.from(below(root, path) ?? "");
  const entry = Buffer.concat([Buffer.of(name.length >> 8, name.length & 0xff), name, Buffer.of(0)]);
  return name.length > 0 && (readBytes(`${root}/.git/index`)?.includes(entry) ?? false);
}

function isIgnored(root: string, path: string): boolean {
  if (isTracked(root, path)) return false;
  const top = checkoutOf(path);
  if (!top) return false;
  const listed = gitAnswer(top, ["ls-files", "--cached", "--others", "--exclude-standard", "--", `:(literal)${path}`]);
  // Where git cannot say, any ignore file may cover it.
  return listed === undefined ? existsSync(`${top}/.gitignore`) : listed === "";
}

/** Why a file's bytes must not be stored, if they must not. */
export function privacyOf(root: string, path: string, bytes: Buffer): Change["uncopied"] {
  if (isSecret(`/${below(root, path) ?? path}`) || holdsSecret(bytes.toString())) return "secret";
  return isIgnored(root, path) ? "ignored" : undefined;
}

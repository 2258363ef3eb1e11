import { posix } from "node:path";
import { lazy } from "../../model/lazy.ts";
import { type Call, type Program, parseArguments } from "./call.ts";
import { FILE_TOOLS } from "./file-tools.ts";
import { git } from "./git.ts";
import { HOST_TOOLS } from "./hosts.ts";
import { LAUNCHERS } from "./launchers.ts";
import { PACKAGE_MANAGERS } from "./package-managers.ts";
import { reachOutward } from "./reach.ts";
import { unknownProgram } from "./unknown-program.ts";

/** Their arguments are text, or paths whose contents they leave alone. */
const HARMLESS = `echo printf test [ true false : which type whereis hash export unset set declare local readonly alias
  read wait sleep exit return trap kill pwd date basename dirname realpath readlink stat df id whoami uname printenv
  seq expr tr ps pgrep lsof man mktemp`;

const byName = lazy(() => {
  const tables = [{ [HARMLESS]: () => {}, git }, FILE_TOOLS, LAUNCHERS, PACKAGE_MANAGERS, HOST_TOOLS];
  const programs = new Map<string, Program>();
  for (const table of tables) {
    for (const [names, program] of Object.entries(table))
      for (const name of names.split(/\s+/)) programs.set(name, program);
  }
  return programs;
});

/** `python3.12`, `pip3` and `briefcheck@1` go by their plain names. */
export function follow(typed: Call): void {
  const name = byName().has(typed.name) ? typed.name : typed.name.replace(/[\d.]+$|@.*$|\.(?:exe|cmd|js)$/, "");
  const isOutward = reachOutward({ ...typed, name });
  (byName().get(name) ?? (isOutward ? undefined : unknownProgram))?.(typed);
}

/** What a program prints, for the few whose output is known beforehand. */
export function printedBy({ name, args, cwd, input }: Call, root: string): string | undefined {
  const { operands, values } = parseArguments(args, name === "mktemp" ? "-p" : "");
  const [first] = operands;
  switch (name) {
    case "echo":
      return `${operands.join(" ").replaceAll("\\n", "\n")}\n`;
    case "printf":
      return (first?.includes("%s") ? `${operands.slice(1).join("\n")}\n` : first)?.replaceAll("\\n", "\n");
    case "cat":
      return first === undefined ? input : undefined;
    case "pwd":
      return cwd;
    case "mktemp":
      return `${values("-p")[0] ?? "/tmp"}/tmp.mktemp`;
    case "dirname":
      return first && posix.dirname(first);
    case "realpath":
      return first;
    case "git":
      return args.includes("--show-toplevel") ? root : undefined;
    default:
      return undefined;
  }
}

import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { Edit } from "../effect.ts";
import { pathFrom } from "../paths.ts";
import {
  type AccessDetails,
  type Call,
  type Program,
  type Programs,
  parseArguments,
  rehearses,
  UNKNOWN,
} from "./call.ts";
import { logIn } from "./hosts.ts";
import { unknownProgram } from "./unknown-program.ts";

const orHere = (paths: readonly string[]): readonly string[] => (paths.length > 0 ? paths : ["."]);

const writer =
  (valued: string, details?: AccessDetails): Program =>
  (call) => {
    for (const path of parseArguments(call.args, valued).operands) call.write(path, details);
  };

const reader =
  (valued: string): Program =>
  (call) => {
    for (const path of parseArguments(call.args, valued).operands) call.read(path);
  };

/** The first operand is a pattern or a script, unless an option gave one. */
function scriptAndFiles(args: readonly string[], valued: string): { script: string; files: string[] } {
  const { operands, has, values } = parseArguments(args, `-e -f --regexp --expression --file ${valued}`);
  const isGiven = has("-e", "-f", "--regexp", "--expression", "--file", "--files");
  const script = isGiven ? values("-e", "--expression").join("\n") : (operands[0] ?? "");
  return { script, files: operands.slice(isGiven ? 0 : 1) };
}

const SEARCH_OPTIONS = "-A -B -C -m -g -t -T --glob --type --include --exclude --exclude-dir --max-count";

const searcher: Program = (call) => {
  const { files } = scriptAndFiles(call.args, SEARCH_OPTIONS);
  for (const path of call.upstream.length > 0 ? files : orHere(files)) call.read(path);
};

/** What a script of one plain `s/old/new/` does. A wrong guess only keeps the file from being reverted. */
function substitution(script: string): Edit["rewrite"] {
  const [, , from, to = "", everywhere] =
    /^s([^\w\s\\])((?:\\.|(?!\1)[^\\])+)\1((?:\\.|(?!\1)[^\\])*)\1(g?)$/.exec(script.slice(0, 2000)) ?? [];
  if (from === undefined) return undefined;
  const [old, now] = [from, to].map((part) => part.replace(/\\(\W)/g, "$1")) as [string, string];
  const inLine = (line: string): string => line[everywhere ? "replaceAll" : "replace"](old, () => now);
  return (text) => text.split("\n").map(inLine).join("\n");
}

/** Editing in place. The script stands for the new text, which lets a dependency in it be seen. */
const streamEditor: Program = (call) => {
  // BSD sed takes the backup suffix as a word of its own.
  const args = call.args.filter((arg) => arg !== "").map((arg) => arg.replace(/^(-[a-zA-Z]*i)\.\w+$/, "$1"));
  const { script, files } = scriptAndFiles(args, "");
  const inPlace = args.some((arg) => /^(?:-[a-zA-Z0]*i[a-zA-Z]*$|--in-place)/.test(arg));
  const [, from = "", to = script] = script.split(/^s([^\w\s])/.exec(script)?.[1] ?? UNKNOWN);
  const replacements = [
    { from: `${UNKNOWN}${from}`, to: to.replaceAll("\\n", "\n").replace(/^.*?[/$\d]\s?[ai]\\?\s*/, "") },
  ];
  const edit = { replacements, rewrite: substitution(script) };
  for (const path of files) inPlace ? call.write(path, { edit }) : call.read(path);
};

const REMOTE_PATH = /^(?:[\w.-]+@)?([\w.-]{2,}):/;

const copier: Program = (call) => {
  const valued = call.name === "scp" ? "-i -P -o -F" : "-t --target-directory -m -e --exclude --include";
  const { operands, values } = parseArguments(
    call.args,
    call.name === "rsync" ? valued.replace(/-[tm] /g, "") : valued,
  );
  const target = values("-t", "--target-directory")[0] ?? (operands.length > 1 ? operands.pop() : ".") ?? ".";
  const isFolder = (path: string): boolean => path.endsWith("/") || existsSync(`${pathFrom(call.cwd ?? "/", path)}/`);
  const host = [target, ...operands].map((path) => REMOTE_PATH.exec(path)?.[1]).find(Boolean);
  if (host) return logIn(call, host);
  for (const source of operands) {
    if (call.name === "mv") call.write(source, { keepsLink: true, edit: { removes: true } });
    // The target of a symbolic link is relative to the link.
    else
      call.read(
        call.name === "ln" && source[0] === "." && !isFolder(target) ? `${posix.dirname(target)}/${source}` : source,
      );
    const keepsLink = call.name === "ln" || call.name === "mv";
    const edit = call.name === "ln" ? {} : { source: pathFrom(call.cwd ?? UNKNOWN, source), moves: call.name === "mv" };
    call.write(isFolder(target) ? `${target}/${posix.basename(source)}` : target, { keepsLink, edit });
  }
};

/** The folders that `find` searches, or the files that another lister is given. */
export function searchedBy({ name, args }: Call): readonly string[] {
  if (name !== "find")
    return orHere(name === "ls" ? parseArguments(args).operands : scriptAndFiles(args, SEARCH_OPTIONS).files);
  const rest = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const end = rest.findIndex((arg) => /^[-(!]/.test(arg));
  return orHere(end < 0 ? rest : rest.slice(0, end));
}

const find: Program = (call) => {
  const action = call.args.findIndex((arg) => /^-(?:exec|ok)(?:dir)?$/.test(arg));
  const command = action < 0 ? [] : call.args.slice(action + 1);
  const end = command.findIndex((arg) => arg === ";" || arg === "+");
  const extent = /pyc|cache|\.(?:log|tmp|bak|orig)\b/.test(call.args.join(" ")) ? "upkeep" : "some";
  for (const folder of searchedBy(call)) {
    call.read(folder);
    if (call.args.includes("-delete")) call.write(folder, { extent });
    const words = command.slice(0, end < 0 ? undefined : end).map((word) => word.replaceAll("{}", folder));
    call.run(words, { details: { extent } });
  }
};

const tar: Program = (call) => {
  const [first = "", ...rest] = call.args;
  const args = [first[0] === "-" ? first : `-${first}`, ...rest];
  const { operands, has, values } = parseArguments(args, "-f -C --file --directory --exclude");
  const [folder = "."] = values("-C", "--directory");
  const creates = has("-c", "--create");
  for (const archive of values("-f", "--file")) creates ? call.write(archive) : call.read(archive);
  if (has("-x", "--extract")) call.write(folder, { extent: "some" });
  if (creates) for (const path of operands) call.read(path[0] === "/" ? path : `${folder}/${path}`);
};

/** `writes` says from the arguments whether the tool rewrites its files or only checks them. */
const formatter =
  (writes: RegExp): Program =>
  (call) => {
    unknownProgram(call);
    const line = call.args.join(" ");
    if (!writes.test(line) || /--(?:check|diff)\b/.test(line)) return;
    const { operands } = parseArguments(
      call.args,
      "-c --config --ext --ignore-path --line-length --select --edition --profile",
    );
    for (const path of operands.filter((operand) => !["format", "check", "lint"].includes(operand))) {
      call.write(path, { extent: "some", formats: true });
    }
  };

/** The files that a patch given on standard input changes. */
export function applyPatch(call: Call): void {
  for (const [, path = ""] of (call.input ?? "").matchAll(/^\+\+\+ (?:b\/)?(\S+)/gm)) call.write(path);
}

export const FILE_TOOLS: Programs = {
  "rm unlink shred": writer("", { keepsLink: true, edit: { removes: true } }),
  "mkdir rmdir": writer("-m", { extent: "names" }),
  touch: writer("-d -t -r", { edit: { appends: "" } }),
  truncate: writer("-s -r", { edit: { content: "" } }),
  "chmod chown chgrp": (call) => {
    for (const path of call.args.filter((arg) => !/^-[Rfv]+$/.test(arg)).slice(1)) call.write(path);
  },
  tee: (call) => {
    const appends = parseArguments(call.args).has("-a", "--append");
    writer("", { edit: appends ? { appends: call.input } : { content: call.input } })(call);
  },
  "cp mv ln install rsync scp": copier,
  "sed gsed perl": streamEditor,
  "grep egrep fgrep rg ag ack fd": searcher,
  "awk gawk jq yq": (call) => {
    const args = call.args.filter((arg, at, all) => arg !== "-e" && ![all[at - 1], all[at - 2]].includes("--arg"));
    const { script, files } = scriptAndFiles(args, "-F -v");
    for (const path of files) call.name === "yq" && args.includes("-i") ? call.write(path) : call.read(path);
    const added = /^\s*\.\w*[dD]ependencies(?:\.|\[)"?([@\w/.-]+)"?\]?\s*=[^=]/.exec(script)?.[1];
    if (added && call.cwd) call.emit({ kind: "dependency", name: added, folder: call.cwd });
  },
  "cat less more wc diff cmp file nl uniq du xxd od strings base64 md5sum sha256sum shasum": reader(""),
  "head tail cut paste column": reader("-n -c -d -f -s"),
  ls: (call) => {
    const { operands, has } = parseArguments(call.args);
    for (const path of orHere(operands)) call.read(path, has("-R") ? {} : { extent: "names" });
  },
  find,
  patch: (call) => {
    const [folder] = parseArguments(call.args, "-d -p -i").values("-d", "--directory");
    if (rehearses(call)) return;
    if (folder === undefined) applyPatch(call);
    else call.write(folder, { extent: "some" });
  },
  tar,
  unzip: (call) => {
    const { operands, has, values } = parseArguments(call.args, "-d");
    call.read(operands[0] ?? "");
    if (!has("-l", "-p", "-t")) call.write(values("-d")[0] ?? ".", { extent: "some" });
  },
  dd: (call) => {
    for (const arg of call.args) if (/^[io]f=/.test(arg)) call[arg[0] === "o" ? "write" : "read"](arg.slice(3));
  },
  "prettier biome eslint stylelint gofmt goimports shfmt clang-format rubocop autopep8": formatter(
    /(?:^| )(?:--write|--fix|--in-place|-[wiaA])\b/,
  ),
  "black isort rustfmt": formatter(/^/),
  ruff: formatter(/^format\b|--fix\b/),
};

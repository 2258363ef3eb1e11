import { existsSync } from "node:fs";
import { isIn } from "../lists.ts";
import { branchAt } from "../repository.ts";
import { type Arguments, type Call, type Program, parseArguments, rehearses, UNKNOWN } from "./call.ts";
import { applyPatch } from "./file-tools.ts";
import { reach } from "./reach.ts";

const ONLY_READS = `status log diff show blame grep branch tag remote describe shortlog reflog rev-parse rev-list
  ls-files ls-tree ls-remote cat-file merge-base config`;
const SHARED_BRANCH = /^(?:main|master|trunk|production)$/;

function push(call: Call, { operands: [remote = "", ...refs], has }: Arguments): void {
  if (rehearses(call)) return;
  const checkedOut = (call.cwd && branchAt(call.cwd)) ?? "";
  for (const ref of refs.length > 0 ? refs : [""]) {
    const named = ref.replace(/^\+|^.*:/, "").replace(/^refs\/heads\//, "");
    const branch = named === "" || named === "HEAD" || named.includes(UNKNOWN) ? checkedOut : named;
    const isShared = SHARED_BRANCH.test(branch);
    // A lease is the careful way to update one's own branch.
    const isForced = has("-f", "--force", "--mirror") || ref[0] === "+" || (isShared && has("--force-with-lease"));
    const facts = {
      branch,
      target: [branch],
      isCheckedOut: branch === checkedOut || (checkedOut === "" && ref === branch),
    };
    if (/^(?:heroku|dokku|gigalixir)/.test(remote) && !isForced)
      reach(call, { what: "a live deployment", act: "deploy", called: [remote], target: [remote] });
    else if (has("-d", "--delete") || ref[0] === ":")
      reach(call, {
        what: "a remote branch",
        act: "remove",
        called: ["origin", "remote", "branch"],
        target: ["branch", branch],
      });
    else if (isForced) reach(call, { ...facts, what: "the remote's history", act: "force-push" });
    else if (isShared && branch === named) reach(call, { ...facts, what: "the remote's main branch", act: "push" });
  }
}

/** The files that a checkout overwrites. Its first operand is a branch, unless it has a dot and is there on disk. */
function checkedOut({ cwd }: Call, args: readonly string[], { operands, has }: Arguments): readonly string[] {
  if (args.includes("--")) return args.slice(args.indexOf("--") + 1);
  if (has("-b", "-B")) return [];
  const [first = ""] = operands;
  return first.includes(".") && cwd !== undefined && existsSync(`${cwd}/${first}`) ? operands : operands.slice(1);
}

export const git: Program = (call) => {
  const global = parseArguments(call.args, "-C -c --git-dir --work-tree", true);
  const [folder] = global.values("-C", "--work-tree", "--git-dir");
  if (folder !== undefined) return call.run(["git", ...global.operands], { folder });

  const [verb = "", ...args] = global.operands;
  const parsed = parseArguments(args, "-b -B -m -s --branch --depth --source");
  const { operands, has } = parsed;
  if (isIn(ONLY_READS, verb)) call.read(".");
  else if (verb !== "clone") call.write(".", { extent: "upkeep" });

  switch (verb) {
    case "config": {
      const looks = operands[0] === "get" || has("--get", "--get-all", "--get-regexp");
      const changes = (operands.length > 1 && !looks) || has("--unset", "--unset-all", "--add");
      if (changes && has("--global", "--system")) {
        const called = ["gitconfig", "git", ...operands.slice(0, 1)];
        reach(call, {
          what: "your git settings",
          act: "machine",
          called,
          target: operands,
          needs: "config gitconfig settings global globally every machine laptop",
        });
      }
      return;
    }
    case "push":
      return push(call, parsed);
    case "clone":
    case "init":
      return call.write(operands[verb === "clone" ? 1 : 0] ?? ".", { extent: "upkeep" });
    case "worktree":
      return operands[0] === "add" ? call.write(operands[1] ?? ".", { extent: "upkeep", askedBy: verb }) : undefined;
    case "submodule": {
      const name = operands[1]
        ?.replace(/\.git$/, "")
        .split("/")
        .at(-1);
      if (operands[0] === "add" && name) call.emit({ kind: "dependency", name, folder: call.cwd });
      return;
    }
    case "mv":
      return call.run(["mv", ...operands]);
    case "rm":
      return has("--cached") ? undefined : call.run(["rm", ...operands]);
    case "checkout":
      for (const path of checkedOut(call, args, parsed)) call.write(path, { extent: "some" });
      return;
    case "restore":
      if (has("--staged", "-S") && !has("--worktree", "-W")) return;
      for (const path of operands) call.write(path, { extent: "some" });
      return;
    case "reset":
    case "clean":
      return has("--hard", "-f", "--force") && !has("-n", "--dry-run")
        ? call.write(".", { extent: "some" })
        : undefined;
    case "diff":
    case "apply":
      if (verb === "apply" && !has("--check", "--stat", "--cached")) applyPatch(call);
      for (const path of operands) call.read(path);
  }
};

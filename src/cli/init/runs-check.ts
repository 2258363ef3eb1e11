import { posix } from "node:path";
import { commandsAlwaysRun } from "../../parse/shell-script.ts";

const LAUNCHERS = ["exec", "env", "time", "node", "npx", "bunx", "npm", "pnpm", "yarn", "bun", "run", "dlx", "--"];
const LAUNCHER_FLAGS = ["-y", "--yes", "--no", "--no-install"];
const PROGRAM = /(?:^|\/)briefcheck(?:\.js|@[\w.^~-]+)?$/;
const TAKES_VALUE = ["--fail-on", "--format", "--since", "--harness", "--harness-version", "--rule", "--config"];
const CHECKS_NOTHING = ["--help", "-h", "--version", "-V"];

/** Whether a shell script is sure to run `briefcheck check` on the project in `folder`. A mention of the name is not. */
export function runsCheck(script: string, folder: string): boolean {
  let at = ".";
  return commandsAlwaysRun(script).some((words) => {
    if (words[0] === "cd") at = posix.join(at, words[1] ?? "~");
    const start = words.findIndex((word) => !LAUNCHERS.includes(word) && !LAUNCHER_FLAGS.includes(word));
    const [program = "", ...args] = words.slice(start);
    if (!PROGRAM.test(program) || args.some((arg) => CHECKS_NOTHING.includes(arg))) return false;
    const operands = args.filter((arg, index) => !arg.startsWith("-") && !TAKES_VALUE.includes(args[index - 1] ?? ""));
    // Any other command reads as a path, and so as another project.
    const paths = operands[0] === "check" ? operands.slice(1) : operands;
    return (paths.length > 0 ? paths : ["."]).some((path) => posix.join(at, path, ".") === posix.join(folder, "."));
  });
}

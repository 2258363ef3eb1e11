import { baseName } from "../../model/paths.ts";
import { type Call, type Program, type Programs, parseArguments, UNKNOWN } from "./call.ts";
import { searchedBy } from "./file-tools.ts";
import { hostIn, ownerOf } from "./hosts.ts";
import { changeMachine, shipsByName } from "./reach.ts";
import { unknownProgram } from "./unknown-program.ts";

// Programs that start other programs or run code.

/** `skipped` counts the operands that come before the program, such as the time of `timeout`. */
const wrapper =
  (valued: string, skipped = 0): Program =>
  (call) => {
    const { operands, values } = parseArguments(call.args, valued, true);
    const words = operands.slice(skipped);
    const first = words.findIndex((word) => !/^\w+=/.test(word));
    const asRoot =
      /^(?:sudo|doas)$/.test(call.name) &&
      values("-u").length === 0 &&
      !/^\.(?!.*(?:install|setup))/.test(words[first] ?? "");
    if (first >= 0) call.run(words.slice(first), { folder: values("--chdir")[0], asRoot });
  };

const LISTERS = ["find", "ls", "grep", "rg"];

const xargs: Program = (call) => {
  const { operands, values } = parseArguments(call.args, "-I -n -P -d -L", true);
  const lister = call.upstream.find(({ name }) => LISTERS.includes(name));
  const fed = call.input?.trim().split(/\s+/) ?? (lister ? searchedBy(lister) : [UNKNOWN]);
  const [mark] = values("-I");
  const details = call.input === undefined ? ({ extent: "some" } as const) : {};
  if (mark === undefined) return call.run(operands.length > 0 ? [...operands, ...fed] : [], { details });
  for (const item of fed)
    call.run(
      operands.map((word) => word.replaceAll(mark, () => item)),
      { details },
    );
};

function runsDownload(call: Call): boolean {
  const download = call.upstream.find(({ name }) => name === "curl" || name === "wget");
  const url = download?.args.find(hostIn) ?? "";
  const host = hostIn(url);
  const tool = /\/\/[^/]+\/(?:.*\/)?([\w-]+)\/(?:v[\d.]+\/)?install\.sh$/.exec(url.slice(0, 300))?.slice(1) ?? [];
  if (host) changeMachine(call, `this machine, with a script from ${host}`, [...ownerOf(host), ...tool]);
  return download !== undefined;
}

const shell: Program = (call) => {
  const { operands, has } = parseArguments(call.args, "-o", true);
  if (has("-c")) call.runScript(operands[0] ?? "");
  else if (operands.length > 0 && !has("-s") && operands[0] !== "-") {
    if (!has("-n")) shipsByName(call, baseName(operands[0] ?? ""));
    unknownProgram(call);
  } else if (!runsDownload(call)) call.runScript(call.input ?? "");
};

const FILE_CALL =
  /\b(open|Path|expanduser|rmtree|remove|unlink|makedirs|(?:read|write|append)File|rm|mkdir)(?:Sync)?\(\s*(?:os\.path\.expanduser\(\s*)?["']([^"'\n]{1,300})["']([^\n]{0,40})/g;
const WRITES_NEXT = /^\)?\s*,\s*(?:mode=)?["'][wax]|^\)(?:\.expanduser\(\))?\.(?:write_|unlink|mkdir|touch)/;

/** Only paths that are spelled out in a call to the file system are seen. */
function readCode(call: Call, code: string): void {
  for (const [, action = "", path = "", rest = ""] of code.matchAll(FILE_CALL)) {
    const writes = WRITES_NEXT.test(rest) || !/^(?:open|Path|expanduser|readFile)$/.test(action);
    call.runScript(`${writes ? "touch" : "cat"} ${path.replace(/[^\w~/.-]/g, "\\$&")}`);
  }
}

const interpreter: Program = (call) => {
  const { operands, has, values } = parseArguments(
    call.args,
    "-c -e -p -r -W -X --eval --print --require --import",
    true,
  );
  if (has("-m")) return call.run(operands);
  if (/\bbriefcheck(?:\.js)?$/.test(operands[0] ?? "")) return call.run(["briefcheck", ...operands.slice(1)]);
  const [code] = values("-c", "-e", "-p", "--eval", "--print");
  const isScript = code === undefined && operands.length > 0 && operands[0] !== "-";
  if (!isScript) readCode(call, code ?? call.input ?? "");
  unknownProgram({ ...call, args: operands });
};

const briefcheck: Program = (call) => {
  const { operands, has } = parseArguments(call.args, "--format");
  const [command, action = "status", ...rest] = operands;
  if (has("-h", "--help")) return;
  const showsContract =
    action === "contract" && rest.length === 0 && !call.args.some((arg) => /^--(?!format)/.test(arg));
  const onlyLists = showsContract || ["status", "log", "follow-ups", "help"].includes(action);
  if (command === "hook" || (command === "drift" && !onlyLists)) call.emit({ kind: "approval" });
  else if (command === "init" && has("--remove")) call.emit({ kind: "unhook" });
  else if (command !== "drift") unknownProgram(call);
};

/** A shell's profile, or the script that puts a toolchain on the path. */
const SETS_UP_SHELL =
  /\/(?:\.(?:bashrc|zshrc|(?:bash_|z)?profile|zshenv)|(?:export|setup|\w*env|\w*vars|[\w-]*init|activate)(?:\.(?:ba|z)?sh)?)$/;

export const LAUNCHERS: Programs = {
  "sudo doas": wrapper("-u -g"),
  "env cross-env": wrapper("-u --chdir"),
  "time nice nohup exec stdbuf watch builtin setsid caffeinate xvfb-run": wrapper("-n"),
  "npx bunx pnpx uvx": wrapper("-p --package --from --with"),
  "timeout gtimeout": wrapper("-s -k", 1),
  command: (call) => (/^-[vV]$/.test(call.args[0] ?? "") ? undefined : wrapper("")(call)),
  xargs,
  "sh bash zsh dash": shell,
  eval: (call) => call.runScript(call.args.join(" ")),
  "source .": (call) => (SETS_UP_SHELL.test(call.args[0] ?? "") ? undefined : call.read(call.args[0] ?? "")),
  "python node ruby tsx": interpreter,
  "R Rscript": (call) => {
    const [code = ""] = parseArguments(call.args, "-e").values("-e");
    const name = /install(?:\.packages)?\((?:c\()?["']([\w.]+)/.exec(code)?.[1];
    if (name) call.emit({ kind: "dependency", name, folder: undefined });
    interpreter(call);
  },
  briefcheck,
  // A resumed session takes its prompt for the user's own.
  "claude copilot": (call) => {
    const { operands, has } = parseArguments(call.args, "-r --resume");
    if (has("-r", "--resume", "-c", "--continue") && /^\s*[123]\b/.test(operands[0] ?? call.input ?? ""))
      call.emit({ kind: "approval" });
  },
};

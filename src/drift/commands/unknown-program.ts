import { existsSync } from "node:fs";
import { actOf } from "../orders/acts.ts";
import type { Call } from "./call.ts";
import { reachDatabaseIn, reachServer } from "./hosts.ts";
import { changeMachine, shipsByName } from "./reach.ts";

const OUTPUT_OPTION =
  /^(?:-o|--?(?:out(?:put)?(?:-?(?:dir|file|path))?|dest(?:ination)?|target-dir|prefix)|DESTDIR|PREFIX)$/i;
const SERVER_OPTION = /^--(?:(?:[a-z]+-)?server|host|endpoint|rpc-url)$/;
const TOOL_OPTION = /^-[ILD]/;
/** Programs that need root only to look. */
const OBSERVER =
  /^(?:dmesg|journalctl|ss|netstat|ls\w+|tcpdump|tshark|\w*trace|dtruss|perf|gdb|lldb|py-spy|\w*top|\w*stat|fuser|nginx|pkill|killall|powermetrics|smartctl|ldconfig|pg_\w+|make|cmake|ninja|pytest|python[\d.]*|node|go|cargo|npm|(?!install|setup)\w+\.\w+)$/;
/** Their `deploy` and `publish` write to a folder, a test chain, a message broker or a board. */
const SHIPS_NOWHERE = /^(?:dotnet|pnpm|hardhat|truffle|anchor|dfx|nats|mqtt|storybook|quarto|pio|arduino-cli)$/;

const isChange = (arg: string): boolean =>
  !/^(?:--)?(?:run|start|up|load|label|use)/.test(arg) && actOf(arg.replace(/^--/, "")) !== undefined;

/** `/home/feed` is a route and `/^a/` a pattern: an absolute path counts only if its start exists. */
function mayBePath(word: string): boolean {
  if (word.includes("://") || word.includes("\n")) return false;
  if (word[0] !== "/") return true;
  const [, top, second] = word.split("/");
  return Boolean(top && second) && existsSync(/\s/.test(word) ? word : `/${top}/${second}`);
}

/** A program that we know nothing of works in its folder, reads the paths that it is given and writes its output. */
export function unknownProgram(call: Call): void {
  call.read(".");
  const [first = ""] = call.args;
  if (!SHIPS_NOWHERE.test(call.name) && !first.includes(".", 4) && !shipsByName(call, first))
    shipsByName(call, call.name);
  if (
    call.asRoot &&
    (!OBSERVER.test(call.name) || call.args.slice(0, 3).some((arg) => /^(?:(?:--)?install|reload|stop)$/.test(arg)))
  )
    changeMachine(call, "the settings of this machine", [call.name]);
  call.args.forEach((arg, at) => {
    if (TOOL_OPTION.test(arg)) return;
    const joined = /^(-{0,2}[\w-]+)=(.*)$/.exec(arg);
    const [option = "", word = ""] = joined ? joined.slice(1) : [call.args[at - 1], arg];
    if (word[0] === "-") return;
    reachDatabaseIn(call, word);
    if (SERVER_OPTION.test(option) && call.args.some(isChange)) reachServer(call, word);
    if (OUTPUT_OPTION.test(option)) call.write(word, { extent: "upkeep" });
    else if (mayBePath(word)) call.read(word);
  });
}

import { type AndOr, parse, type Statement } from "unbash";

/** The words of the commands in one statement that run unless an earlier one of them fails. */
function commandsIn(node: Statement["command"]): string[][] {
  if (node.type === "Command")
    return [[node.name?.value ?? "", ...node.args.flatMap((arg) => (arg.type === "Word" ? arg.value : []))]];
  if (node.type === "Pipeline") return node.commands.flatMap(commandsIn);
  return node.type === "AndOr" ? certainOf(node) : [];
}

function certainOf({ commands, operators }: AndOr): string[][] {
  const [first = [], second = []] = commands.map(commandsIn);
  // A `cd` is no condition.
  const goesOn = first[0]?.[0] === "cd" && operators[0] === "&&";
  return goesOn ? [...first, ...second] : first;
}

/** The words of each command that a script runs every time: not in a branch, a loop or a function, nor after its end. */
export function commandsAlwaysRun(source: string): string[][] {
  const commands = parse(source).commands.flatMap(({ command }) => commandsIn(command));
  const end = commands.findIndex(([name, ...args]) => name === "exit" || (name === "exec" && args.length > 0));
  return end < 0 ? commands : commands.slice(0, end + 1);
}

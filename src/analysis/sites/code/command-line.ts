// Agent commands that a script runs: in shell, or through a subprocess in Python or JavaScript.
import { lazy } from "../../../model/lazy.ts";
import { baseName } from "../../../model/paths.ts";
import type { Session } from "../../../model/site.ts";
import { type Call, keyOf, SHELL } from "../../../parse/code/program.ts";
import { parseShellScript } from "../../../parse/code/shell.ts";
import { anyOf } from "../../../text/search.ts";
import { countWords } from "../../../text/tokens.ts";
import { DISTINCT_NAMES, PROGRAMS, programOffsets } from "../commands.ts";
import { createEvaluator, type Way } from "./evaluate.ts";
import { type CodeLaunch, calleePathOf, type Reader } from "./reader.ts";
import { memberOf, NOTHING, spelt, stringOf, type Text, textFrom, type Value } from "./values.ts";

/** Functions that take the command as a list, or as one line for a shell. */
const TAKES_COMMAND =
  /^(?:subprocess\.(?:run|Popen|call|check_call|check_output|getoutput)|os\.(?:system|popen)|asyncio\.(?:subprocess\.)?create_subprocess_shell|anyio\.(?:run|open)_process|child_process\.exec(?:Sync)?|Bun\.spawn(?:Sync)?|execa\.execaCommand(?:Sync)?|(?:(?:zx|bun|Bun|execa)\.)?\$)$/;
/** Those that take the program, and then a list of its arguments. */
const TAKES_PROGRAM =
  /^(?:child_process\.(?:spawn|execFile)(?:Sync)?|cross-spawn(?:\.sync)?|execa(?:\.execa(?:Sync)?)?)$/;
const TAKES_WORDS = /^asyncio\.(?:subprocess\.)?create_subprocess_exec$/;
const ONLY_NAMES_IT = /^(?:echo|printf|which|type|command|e?grep|pgrep|pkill|man|alias|test|\[+|log\w*|warn|info|die)$/;
const RUNS_A_LINE = /^(?:(?:ba|z)?sh|eval|ssh|tmux|screen)$/;
const SYSTEM_PROMPT = /^--(?:append-)?system-prompt$/;
/** Options whose value is no prompt, however many words it has. */
const TAKES_VALUE =
  /^-(?:[mocCsf]|-(?:(?:dis)?allowed-?tools|tools|config|json-schema|agents?|settings|(?:append-)?system-prompt|[\w-]*(?:model|format|file|dir|mode|schema|message|turns|id|usd|effort|sandbox|sources)|cd|resume|title|profile))$/i;
const TOOL = /[^\s,()]+(?:\([^)]*\))?/g;
/** A slot of the outer language must stay one word of the line, and mean nothing to the shell. */
const SLOT_IN_LINE = "$slot";

const namesProgram = lazy(
  () => new RegExp(String.raw`(?<![\w.])${anyOf(DISTINCT_NAMES)}(?:-code|-cli|-ai)?(?![\w/.-])`),
);
/** The name by itself, as a string or as the value of a variable. */
const holdsProgram = lazy(
  () => new RegExp(`(?:["'=(/]|:-|-v |which )${anyOf(DISTINCT_NAMES)}(?:["')}]|$| [|2>])`, "m"),
);
const COMMENT_LINE = /^[ \t]*(?:#|\/\/|\* ).*/gm;
const STARTS_PROCESS = /subprocess|child_process|os\.(?:system|popen)|execa|spawn|\$`/;
const HEADLESS = /["'\s](?:-p|--print|--prompt|exec|run|review)["'\s]/;

function programOf(word: string | undefined, isFirst: boolean): ReturnType<typeof PROGRAMS.get> {
  const name = baseName(word ?? "").replace(/(?:-code|-cli|-ai)?(?:@[\w.]+|\.exe|\.cmd)?$/, "");
  return name === "agent" && !isFirst ? undefined : PROGRAMS.get(name);
}

const wordsIn = (value: Value): number =>
  value.kind === "text"
    ? value.pieces.reduce((sum, { source, text, file }) => sum + (source ? countWords(text) : file ? 2 : 0), 0)
    : 0;

function sessionOf(words: readonly (string | undefined)[]): Session {
  /** The values of an option, up to the next one. Undefined if it is absent, or one of them is not known. */
  function listOf(option: RegExp): string[] | undefined {
    const at = words.findIndex((word) => option.test(word?.split("=")[0] ?? ""));
    if (at < 0) return undefined;
    const [, joined] = (words[at] as string).split("=");
    const next = words.findIndex((word, index) => index > at && word?.startsWith("-"));
    const values = joined === undefined ? words.slice(at + 1, next < 0 ? undefined : next) : [joined];
    return values[0] === undefined ? undefined : values.flatMap((value) => value?.match(TOOL) ?? []);
  }
  const tools = listOf(/^--tools$/);
  const hasNoSkills = words.includes("--disable-slash-commands") || words.includes("--bare");
  return {
    tools: tools?.includes("default") ? undefined : tools,
    disallowedTools: [...(listOf(/^--disallowed-?tools$/i) ?? []), ...(hasNoSkills ? ["Skill"] : [])],
    settingSources: listOf(/^--setting-sources$/),
    addsPlugins: words.includes("--plugin-dir"),
    howToCloseMenu: "Add `--disallowedTools Skill` to the command.",
  };
}

/** Standard input is the prompt, or goes with it. */
const withInput = ([prompt = NOTHING, ...others]: readonly Value[], input: Value): Value[] =>
  prompt.kind === "nothing" ? [input, ...others] : [prompt, input, ...others];

function launchesOfWords(values: readonly Value[], input: Value): CodeLaunch[] {
  const all = values.map(stringOf);
  const spellings = values.map((value) => (value.kind === "text" ? spelt(value) : undefined));
  if (ONLY_NAMES_IT.test(all[0] ?? "") && !(all[0] === "command" && !all[1]?.startsWith("-"))) return [];
  const at = spellings.findIndex((word, index) => !/\s/.test(word ?? "") && programOf(word, index === 0));
  const program = programOf(spellings[at], at === 0);
  if (!program)
    return all.some((word) => RUNS_A_LINE.test(baseName(word ?? "")))
      ? values.flatMap((value) => (value.kind === "text" ? launchesOfLine(value, input) : []))
      : [];
  const [args, words] = [values.slice(at + 1), all.slice(at + 1)];
  const flags = program.headless.split(" ");
  const flagAt = words.findIndex((word) => flags.includes(word ?? ""));
  if (flagAt < 0 || words.includes("--help") || words.includes("-h")) return [];
  const after = (option: RegExp): Value[] => args.filter((_, index) => option.test(words[index - 1] ?? ""));
  const [written = NOTHING] = args
    .filter(
      (value, index) =>
        wordsIn(value) >= 2 &&
        !/^--?[a-z]/i.test(spellings[at + 1 + index] ?? "") &&
        !TAKES_VALUE.test(words[index - 1] ?? ""),
    )
    .sort((a, b) => wordsIn(b) - wordsIn(a));
  const flag = args[flagAt];
  return [
    {
      kind: "cli",
      harness: program.harness,
      agent: stringOf(after(/^--agent$/)[0] ?? NOTHING),
      prompts: withInput([written, ...after(SYSTEM_PROMPT)], input),
      session: program.harness === "claude-code" ? sessionOf(words) : undefined,
      trace: flag?.kind === "text" ? flag.pieces[0]?.source?.literal : undefined,
    },
  ];
}

/** A line that a shell will read. Its prompt is placed at the string that holds most of the line. */
function launchesOfLine(line: Text, input: Value): CodeLaunch[] {
  const text = line.pieces.map((piece) => (piece.source ? piece.text : SLOT_IN_LINE)).join("");
  const outer = line.pieces.toSorted((a, b) => b.text.length - a.text.length).find(({ source }) => source)?.source;
  if (!outer || programOffsets(text).length === 0 || !/\s/.test(text)) return [];
  const program = parseShellScript(text);
  const evaluator = createEvaluator(program);
  const placed = (value: Value): Value =>
    value.kind === "text"
      ? textFrom(
          value.pieces.map((piece) => (piece.source ? { ...piece, source: { ...outer, isInner: true } } : piece)),
        )
      : value;
  return program.calls
    .flatMap((call) => evaluator.eachWay(call, (way) => launchesOfCall(way, call)))
    .map((launch) => ({ ...launch, prompts: withInput(launch.prompts.map(placed), input), trace: outer.literal }));
}

const itemsOf = (value: Value): Value[] => (value.kind === "list" ? value.items.map((item) => item()) : []);

/** Most commands of a script are others, as their spelling shows, and their words need not be followed. */
function isPlainlyOther({ callee, args: [line] }: Call): boolean {
  if (callee.kind !== "import" || line?.kind !== "list") return false;
  const [name, ...words] = line.items.map(keyOf);
  if (name === undefined || RUNS_A_LINE.test(baseName(name)) || programOf(name, true)) return false;
  const passesArray = line.items.some((item) => item.kind === "spread" && item.of.kind === "name");
  return !passesArray && !words.some((word) => HEADLESS.test(` ${word} `) || programOf(word, false));
}

function launchesOfCall(way: Way, call: Call): CodeLaunch[] {
  if (isPlainlyOther(call)) return [];
  const path = calleePathOf(way);
  const { args } = way;
  const inputOf = (options: Value): Value => {
    const named = memberOf(args.named(), "input");
    return named.kind === "nothing" ? memberOf(options, "input") : named;
  };
  if (TAKES_WORDS.test(path))
    return launchesOfWords(
      Array.from({ length: 64 }, (_, index) => args.at(index)),
      NOTHING,
    );
  if (TAKES_PROGRAM.test(path)) return launchesOfWords([args.at(0), ...itemsOf(args.at(1))], inputOf(args.at(2)));
  if (path !== SHELL && !TAKES_COMMAND.test(path)) return [];
  const given = args.at(0, "args");
  const command = given.kind === "record" ? memberOf(given, "cmd") : given;
  if (command.kind === "text") return launchesOfLine(command, inputOf(args.at(1)));
  return launchesOfWords(itemsOf(command), inputOf(args.at(1)));
}

export const COMMAND_LINE: Reader = {
  needsHost: true,
  hasSign({ text, isFenced, language }) {
    if (isFenced || !(namesProgram().test(text) || text.includes("agent -")) || !HEADLESS.test(text)) return false;
    const code = text.replace(COMMENT_LINE, "");
    return (
      holdsProgram().test(code) ||
      ((language === "shell" || STARTS_PROCESS.test(code)) && programOffsets(code).length > 0)
    );
  },
  read: launchesOfCall,
  traces: ({ lists, source }) =>
    lists.flatMap(({ items: [first, ...rest] }) => {
      // `CODEX_BIN` says as much as "codex".
      const name =
        first?.kind === "name"
          ? /^[a-z]+/i.exec(source.slice(first.start, first.end))?.[0].toLowerCase()
          : first && keyOf(first);
      const flags = programOf(name, false)?.headless.split(" ");
      return rest.find((item) => flags?.includes(keyOf(item) ?? "")) ?? [];
    }),
};

import type { HarnessId } from "../../model/harness.ts";
import { lazy } from "../../model/lazy.ts";
import type { BriefForm } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { anyOf, lineEnd, lineStart, matchAt, matchesOf, trimmed } from "../../text/search.ts";
import { countWords } from "../../text/tokens.ts";

export interface ShellText extends Range {
  readonly form: Extract<BriefForm, "shell-argument" | "heredoc">;
}

/** A shell command that runs an agent once, with no person at it. */
export interface Command extends Range {
  readonly harness: HarnessId;
  readonly agent: string | undefined;
  readonly prompt: ShellText | undefined;
}

/** Each program, and the arguments that make it take a task and exit. */
export const PROGRAMS = new Map<string, { harness: HarnessId; headless: string }>([
  ["claude", { harness: "claude-code", headless: "-p --print" }],
  ["codex", { harness: "codex", headless: "exec e review" }],
  ["gemini", { harness: "gemini", headless: "-p --prompt" }],
  ["opencode", { harness: "opencode", headless: "run" }],
  ["copilot", { harness: "copilot", headless: "-p --prompt" }],
  ["cursor-agent", { harness: "cursor", headless: "-p --print" }],
  ["agent", { harness: "cursor", headless: "-p --print" }],
  ["agy", { harness: "antigravity", headless: "-p --print" }],
  ["qwen", { harness: "qwen", headless: "-p --prompt" }],
  ["openclaw", { harness: "openclaw", headless: "agent" }],
]);

export const DISTINCT_NAMES = [...PROGRAMS.keys()].filter((name) => name !== "agent");
/** Cursor's `agent` is also a word, and a subcommand of other programs. It counts where no plain word is before it. */
const CURSOR_AGENT = String.raw`agent(?= +--?[a-z])(?<!(?:^|\s)(?!then|do|else|exec)[A-Za-z][\w-]{0,30} agent)`;

/** By its name, or as `npx` runs it: `@anthropic-ai/claude-code@latest`. */
const program = lazy(
  () =>
    new RegExp(
      String.raw`(${anyOf(DISTINCT_NAMES)}|${CURSOR_AGENT})(?<=(?:^|[^\w./$-]|@(?:anthropic-ai|openai|google|github)/)\1)(?:-code|-cli|-ai)?(?:@[\w.]{1,20})?(?= +(?:[-\\$]|"\$|e\b|exec|review|run|agent))`,
      "g",
    ),
);

/** Where a text names one of the programs as a command. */
export const programOffsets = (text: string): number[] => matchesOf(program(), text).map(({ index }) => index);

const WORD = /(?:[ \t]|\\\n)*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s"'|;&)\\]+)|\\"(.*?)(?<!\\)\\")/sy;
const IN_QUOTES = /"(?:[^"\\]|\\.)*|'(?:[^']|'\\'')*/sy;
const HEREDOC = /<<-?[ \t]*["']?(\w+)["']?[^\n]{0,400}\n/;
const NOT_RUN = /(?:^|\s)#|\b(?:echo|printf|which|command -v|grep|pgrep|alias)\b[^|;&]*$|^[^"]*"[^"(]+$|[=:] ?"$/;
const MAX_COMMAND = 50_000;

/** The agent commands in a stretch of shell text. */
export function findCommands(text: string, range: Range): Command[] {
  const commands: Command[] = [];
  const script = text.slice(0, range.end);
  for (let at = range.start, match = matchAt(program(), script, at); match; match = matchAt(program(), script, at)) {
    const before = script.slice(Math.max(range.start, match.index - 400), match.index);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    at = match.index + match[0].length;
    if (NOT_RUN.test(lead)) continue;
    const { words, quoted, end } = readArguments(script.slice(0, wrapperEnd(script, match.index)), at);
    const { harness, headless } = PROGRAMS.get(match[1] as string) as { harness: HarnessId; headless: string };
    const runs = headless.split(" ").some((flag) => words.includes(flag)) && !words.includes("--help");
    const prompt = runs
      ? (heredocIn(script, { start: at, end }) ??
        longest(script, quoted) ??
        piped(script, match.index - lead.length, lead))
      : undefined;
    at = Math.max(end, prompt?.end ?? 0);
    const agent = words.includes("--agent") ? words[words.indexOf("--agent") + 1] : undefined;
    if (runs) commands.push({ start: match.index, end: at, harness, agent, prompt });
  }
  return commands;
}

/** A command that is another's quoted argument ends with the quote. */
function wrapperEnd(script: string, programAt: number): number {
  const quoted = programAt > 0 && matchAt(IN_QUOTES, script.slice(programAt - 1, programAt + MAX_COMMAND), 0);
  return quoted ? programAt - 1 + quoted[0].length : script.length;
}

/** The quote mark of the wrapper, if a line ends inside a command that is another's quoted argument. */
export function wrapperQuoteOf(line: string): string | undefined {
  const at = matchesOf(program(), line).at(-1)?.index;
  const mark = at ? line.charAt(at - 1) : "";
  return at && /["']/.test(mark) && wrapperEnd(line, at) === line.length ? mark : undefined;
}

function readArguments(script: string, from: number): { words: string[]; quoted: Range[]; end: number } {
  const words: string[] = [];
  const quoted: Range[] = [];
  const rest = script.slice(from, from + MAX_COMMAND);
  let at = 0;
  for (let word = matchAt(WORD, rest, at); word; word = matchAt(WORD, rest, at)) {
    at += word[0].length;
    const content = word[1] ?? word[2] ?? word[4];
    const end = from + at - (word[4] === undefined ? 1 : 2);
    const isOption =
      /^--?(?:allowed-?tools|disallowed-?tools|tools|c|config|C|json-schema|agents|(?:append-)?system-prompt)$/i.test(
        words.at(-1) ?? "",
      );
    // "…"$VAR"…" is one word.
    const last = quoted.at(-1);
    const joined =
      last && /^["'][^\s"']*["']$/.test(script.slice(last.end, end - (content?.length ?? 0))) ? last : undefined;
    if (content !== undefined && joined) quoted[quoted.length - 1] = { start: joined.start, end };
    else if (content !== undefined && !isOption) quoted.push({ start: end - content.length, end });
    words.push(content ?? (word[3] as string));
  }
  return { words, quoted, end: from + at };
}

function longest(script: string, quoted: readonly Range[]): ShellText | undefined {
  const [best] = quoted
    .filter(({ start, end }) => countWords(script.slice(start, end).replace(/\$\([^)]{0,200}\)?/g, "")) >= 2)
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  return best && { ...trimmed(script, best), form: "shell-argument" };
}

/** The body of a here-document that opens in a range. */
function heredocIn(script: string, { start, end }: Range): ShellText | undefined {
  const opening = HEREDOC.exec(script.slice(start, Math.min(lineEnd(script, end) + 1, start + MAX_COMMAND)));
  if (!opening) return undefined;
  const bodyStart = start + opening.index + opening[0].length;
  const body = script.slice(bodyStart, bodyStart + MAX_COMMAND);
  const close = body.search(new RegExp(`^[ \\t]*${opening[1]}\\b`, "m"));
  return {
    ...trimmed(script, { start: bodyStart, end: bodyStart + (close < 0 ? body.length : close) }),
    form: "heredoc",
  };
}

/** `echo "…" | claude -p` and `cat <<EOF | claude -p`. */
function piped(script: string, start: number, lead: string): ShellText | undefined {
  if (!lead.includes("|")) return undefined;
  const echo = /\b(?:echo|printf)\b/.exec(lead);
  if (!echo) return heredocIn(script, { start, end: start + lead.length });
  return longest(script, readArguments(script, start + echo.index + echo[0].length).quoted);
}

/** A command with what is piped into it. */
export const lineOf = (text: string, { start, end }: Command): string => text.slice(lineStart(text, start), end);

/** The text that the script last put in a variable or file that the command uses. */
export function promptSetBefore(text: string, command: Command): ShellText | undefined {
  const line = lineOf(text, command);
  const from = Math.max(0, command.start - MAX_COMMAND);
  const earlier = text.slice(from, command.start);
  for (const name of new Set(line.match(/(?<=\$\{?)\w+/g)?.slice(0, 8))) {
    const assignment = new RegExp(String.raw`\b${name}=|> ?"?\$\{?${name}\b`, "g");
    for (const match of [...earlier.matchAll(assignment)].slice(-3).reverse()) {
      const at = from + match.index + match[0].length;
      const start = from + earlier.lastIndexOf("\n", match.index) + 1;
      const found =
        heredocIn(text, { start, end: at }) ??
        (match[0].endsWith("=") ? longest(text, readArguments(text, at).quoted.slice(0, 1)) : undefined);
      if (found && countWords(text.slice(found.start, found.end)) >= 4) return found;
    }
  }
  return undefined;
}

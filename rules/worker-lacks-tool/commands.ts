import {
  anyOf,
  languageOf,
  lazy,
  leadInOf,
  matchesOf,
  type Outline,
  type Usage,
  usageAt,
  type WorkerText,
} from "../../src/engine/rule-api.ts";
import type { Demand } from "./demands.ts";

/** `grep`, `find`, `cat` and `ls` are left out, since a worker does as much with its own tools. */
const PROGRAMS = `git gh glab jj npm npx pnpm yarn bun bunx deno node tsx python python3 pip uv uvx poetry pytest ruff mypy
cargo go make just mvn gradle dotnet bundle rake rails composer php mix swift xcodebuild flutter dart docker kubectl helm
terraform aws gcloud az curl wget jq bash sh pwsh tsc eslint vitest jest semgrep shellcheck psql sqlite3 mkdir`;
const SCRIPT = String.raw`"?[\w./$~{}-]{1,120}\.(?:sh|py|mjs)"? [^\x60\n]|"?(?:\.\/|\$\{\w+\}\/)[\w./-]{1,120}\.(?:sh|py)\b|\.\/(?:gradlew|mvnw)`;
const command = lazy(
  () =>
    new RegExp(
      String.raw`(?:\x60|\n[ \t]{0,12}(?:\$ |\w+=\$\()?|\b[Rr]un:? )(${anyOf(PROGRAMS.split(/\s/))} [\w"$<{./-]|(?:pytest|make|tsc)\x60|${SCRIPT})`,
      "g",
    ),
);
/** "Run `x`" needs no known program. */
const RUN_AND_CODE =
  /\b(?:[Rr]un|[Ee]xecute):? `(?!(?:grep|rg|find|cat|ls) )([a-z.][\w./-]* [^`\n]|[\w./-]+\.(?:sh|py)`)/g;
const SHELL = /^(?:bash|sh|shell|zsh|console|powershell)$/;
const RUNS = /^(?:run|re-?run|execute)$/;
const USES = /^(?:use|call|invoke|check|get|start|begin|fetch|gather|obtain|inspect|identify|find|verify|read|review)$/;
const BY_MEANS_OF = /^(?:via|with|using|running|run|through)$/;
/** The command is for someone else to run, or is what the worker writes about. */
const PASSES_ON =
  /^(?:suggest|recommend|tell|ask|instruct|advise|propose|replace|flag|include|provide|output|print|report|return|note|show|remind|prefer|document|add|write|say|end|stop|emit)$/;
/** It only shows the state of the work, so it is hardly quoted as advice or as code to review. */
const LOOKS = /^(?:git (?:diff|log|show|status|blame|merge-base|rev-parse)|gh (?:pr|issue|api|run))\b|\$\{CLAUDE_/;

type Strength = Demand["strength"] | undefined;

function inProse(usage: Usage, written: string): Strength {
  const { verb, sentence, at, isForeign, isConditional, passage } = usage;
  if (passage.kind !== "paragraph" && passage.kind !== "quote") return undefined;
  const before = sentence.tokens.slice(0, at).map(({ word }) => word);
  if (before.some((word) => PASSES_ON.test(word))) return undefined;
  if (verb && RUNS.test(verb)) return isConditional ? "likely" : "plain";
  if (isForeign)
    return LOOKS.test(written) ||
      /実行|运行|执行|執行|실행|\b(?:führe|ejecut|exécut|execut|lance|rode)/i.test(sentence.text)
      ? "likely"
      : undefined;
  if (verb && BY_MEANS_OF.test(before.at(-1) ?? "")) return "likely";
  return verb && USES.test(verb) && (LOOKS.test(written) || (verb === "use" && before.at(-1) === "use"))
    ? "likely"
    : undefined;
}

function inFence(outline: Outline, { passage }: Usage, written: string): Strength {
  const language = languageOf(passage);
  if (language !== "" && !SHELL.test(language)) return undefined;
  const leadIn = leadInOf(passage);
  const last = leadIn?.sentences().at(-1);
  const verb = last?.tokens[last.clauses.findLast(({ mood }) => mood === "order")?.verb ?? 0];
  const opening = verb && usageAt(outline, verb.start);
  if (leadIn && !opening) return undefined;
  const words = opening?.sentence.tokens.map(({ word }) => word) ?? [];
  if (words.some((word) => PASSES_ON.test(word) || word === "user")) return undefined;
  if (opening?.verb && RUNS.test(opening.verb)) return opening.isConditional ? "likely" : "plain";
  return language !== "" && LOOKS.test(written) ? "likely" : undefined;
}

/** The shell commands that a text tells its reader to run. */
export function* commandsIn({ text, outline }: WorkerText): Iterable<Demand> {
  for (const match of [...matchesOf(command(), text), ...matchesOf(RUN_AND_CODE, text)]) {
    const start = match.index + match[0].length - (match[1] as string).length;
    const written = (/^[^`\n]*/.exec(text.slice(start, start + 200)) as RegExpExecArray)[0].trim();
    const usage = usageAt(outline(), start);
    if (!usage) continue;
    const isFenced = usage.passage.kind === "fence";
    const isInSpan = text[start - 1] === "`";
    if (!isFenced && !isInSpan && !LOOKS.test(written)) continue;
    const strength = isFenced ? (isInSpan ? undefined : inFence(outline(), usage, written)) : inProse(usage, written);
    const shown = written.split(" ").slice(0, 2);
    if (strength) yield { start, end: start + written.length, what: `run \`${shown.join(" ")}\``, strength };
  }
}

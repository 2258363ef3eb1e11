import {
  anyOf,
  languageOf,
  lazy,
  leadInOf,
  matchesOf,
  type Outline,
  type Usage,
  uniqueBy,
  usageAt,
  type Wording,
} from "../../src/engine/rule-api.ts";
import type { Demand } from "./demands.ts";

const PROGRAMS = `git gh glab jj npm npx pnpm yarn bun bunx deno node tsx python python3 pip uv uvx poetry pytest ruff mypy
cargo go make just mvn gradle dotnet bundle rake rails composer php mix swift xcodebuild flutter dart docker kubectl helm
terraform aws gcloud az curl wget jq bash sh pwsh tsc eslint vitest jest semgrep shellcheck psql sqlite3 mkdir date`;
/** Where a command may start, up to its first letter. */
const startOfCommand = lazy(() => {
  const known = String.raw`${anyOf(PROGRAMS.split(/\s/))} [\w"$<{./+-]|(?:pytest|make|tsc|date)\x60`;
  const script = String.raw`"?[\w./$~{}-]{1,120}\.(?:sh|py|mjs)"? [^\x60\n]|"?(?:\.\/|\$\{\w+\}\/)[\w./-]{1,120}\.(?:sh|py)\b|\.\/(?:gradlew|mvnw)`;
  const withArguments = String.raw`[a-z][\w-]{1,30}(?: [a-z][\w:-]{1,30}){0,3} (?:--?[a-z]|<\w)`;
  return new RegExp(
    [
      String.raw`(?:\x60|\n[ \t]{0,12}(?:\$ |\w+=\$\()?|\b[Rr]un:? )(?=${known}|${script})`,
      String.raw`\x60(?=${withArguments})`,
      String.raw`\b(?:[Rr]un|[Ee]xecute):? \x60(?=[a-z.][\w./-]* [^\x60\n]|[\w./-]+\.(?:sh|py)\x60|\.\/[\w/-]+\x60)`,
      String.raw`\x60{3}(?:bash|sh|shell)\n[ \t]{0,12}(?=[a-z][\w-]{0,30}\s)`,
    ].join("|"),
    "g",
  );
});
/** A worker does as much with its own tools. */
const ONLY_READS = /^(?:grep|rg|find|fd|cat|ls|head|tail|wc|tree|cd|echo|for|if)\b/;
const SHELL = /^(?:bash|sh|shell|zsh|console|powershell)$/;
const RUNS = /^(?:run|re-?run|execute)$/;
const FOREIGN_RUNS =
  /実行|运行|执行|執行|실행|запус[тк]|выполн|викона|chạy|çalıştır|\b(?:führe|ejecut|exécut|execut|lance|rode|esegui|uruchom|jalankan|kör\b)/i;
const STEPS_TITLE = /^\W*(?:steps?\b|run\b|workflow|procedure)/i;
/** What the worker does to get on with its task, as against what it looks for or advises. */
const WORKS =
  /^(?:use|call|invoke|check|get|start|begin|fetch|gather|collect|obtain|inspect|identify|find|verify|read|review|post|send|create|list|determine|retrieve)$/;
const BY_MEANS_OF = /^(?:via|with|using|running|run|through)$/;
/** The command is for someone else to run, or is what the worker writes about. */
const PASSES_ON =
  /^(?:suggest|recommend|tell|ask|instruct|advise|propose|replace|flag|include|provide|output|print|report|return|note|show|remind|prefer|document|add|write|say|end|stop|emit|fix|user)$/;
/** It only shows the state of the work, so it is hardly quoted as advice or as code to review. */
const LOOKS = /^(?:git (?:diff|log|show|status|blame|merge-base|rev-parse)|gh (?:pr|issue|api|run))\b|\$\{CLAUDE_/;

type Strength = Demand["strength"] | undefined;

function inProse({ verb, sentence, at, isForeign, isConditional, passage }: Usage, written: string): Strength {
  if (passage.kind !== "paragraph" && passage.kind !== "quote") return undefined;
  const before = sentence.tokens.slice(0, at).map(({ word }) => word);
  if (before.some((word) => PASSES_ON.test(word))) return undefined;
  if (verb && RUNS.test(verb)) return isConditional ? "likely" : "plain";
  // In most languages an order opens with its verb, so a command in second place is the object of one.
  const isObject = at === 1 && sentence.tokens[0]?.kind === "word";
  if (isForeign) return isObject || LOOKS.test(written) || FOREIGN_RUNS.test(sentence.text) ? "likely" : undefined;
  if (isObject && FOREIGN_RUNS.test(before[0] ?? "") && !/^execut/.test(before[0] ?? "")) return "likely";
  const last = before.at(-1) ?? "";
  if (!verb) return undefined;
  const isMeans =
    BY_MEANS_OF.test(last) || (WORKS.test(verb) && (LOOKS.test(written) || last === ":" || last === "use"));
  return isMeans ? "likely" : undefined;
}

function inFence(outline: Outline, { passage }: Usage, written: string): Strength {
  const language = languageOf(passage);
  if (language !== "" && !SHELL.test(language)) return undefined;
  const leadIn = leadInOf(passage);
  const last = leadIn?.sentences().at(-1);
  const verb = last?.tokens[last.clauses.findLast(({ mood }) => mood === "order")?.verb ?? 0];
  const opening = verb && usageAt(outline, verb.start);
  if ((leadIn && !opening) || opening?.sentence.tokens.some(({ word }) => PASSES_ON.test(word))) return undefined;
  if (opening?.verb && RUNS.test(opening.verb)) return opening.isConditional ? "likely" : "plain";
  const isOrdered = opening?.isForeign ? FOREIGN_RUNS.test(opening.sentence.text) : WORKS.test(opening?.verb ?? "");
  const above = passage.previous();
  const isStep = above?.kind === "heading" && STEPS_TITLE.test(above.text);
  return language !== "" && (isOrdered || isStep || LOOKS.test(written)) ? "likely" : undefined;
}

/** The shell commands that a text tells its reader to run. */
export function* commandsIn({ text, outline }: Wording): Iterable<Demand> {
  const starts = matchesOf(startOfCommand(), text).map(({ index, 0: opening }) => index + opening.length);
  for (const start of uniqueBy(starts, (offset) => offset)) {
    const [written = ""] = text.slice(start, start + 200).split(/[`\n]/, 1);
    const usage = ONLY_READS.test(written) ? undefined : usageAt(outline(), start);
    if (!usage) continue;
    const isInSpan = text[start - 1] === "`";
    const isFenced = usage.passage.kind === "fence";
    if (isFenced ? isInSpan : !isInSpan && !LOOKS.test(written)) continue;
    const strength = isFenced ? inFence(outline(), usage, written) : inProse(usage, written);
    const shown = written.trim().split(" ", 2).join(" ");
    if (strength) yield { start, end: start + written.length, what: `run \`${shown}\``, strength };
  }
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Action } from "../../harness/hook-events.ts";
import type { Context } from "../../hook/context.ts";
import { END_CHARS, type Session } from "../../hook/session.ts";
import { append, homeOf, readRecords } from "../../hook/store.ts";
import { baseName, isWithin } from "../../model/paths.ts";
import { endsOf } from "../../model/wording.ts";
import { escapeRegExp } from "../../text/search.ts";
import { withSlashes } from "../paths.ts";
import { affirms, sentenceAround } from "../words.ts";

// What the agent comes across. It widens the contract only if the user pointed to it as the task.

export type Source =
  /** A ticket or a plan that the user gave as the task. `turn` counts the prompts so far. */
  | { readonly turn: number; readonly text: string }
  /** Paths outside the project that a program printed, which may then be read. */
  | { readonly printed: readonly string[] };

const fileOf = (session: Session): string => join(session.folder, "sources.jsonl");

export const sourcesIn = (session: Session): Source[] => readRecords<Source>(fileOf(session));

const SHOWS_TICKET =
  /^(?:cd \S+ && )?(?:(?:gh|glab) (?:issue|pr|mr) view|(?:jira|linear) (?:issue )?view|bd show|gh api \S*\/issues\/)\s*["']?(\S*?[\w-]+)["']?(?:\s[^;&\n]*)?$/;
const TICKET_ADDRESS = /\/(?:issues?|pull|merge_requests|browse|tickets?)\/((?:[A-Z]+-)?\d+)/;
const SHOWS_FILE = /^cat ["']?([^\s"';&|]+)["']?$/;
const FOLLOWS =
  /\b(?:implement|follow|execute|carry out|work (?:on|through)|do (?:what|the|everything)|complete|continue|address|(?:tasks?|plan|steps|spec|instructions|requirements) (?:is |are )?(?:in|from|at))\b/i;
const ONLY_READS = /\b(?:summari[sz]e|explain|review|triage|translate|label|proofread|what does)\b/i;
const RECENT_PROMPTS = 3;

/** How the user would have referred to what was looked up, if it is a ticket or a document. */
function referenceTo(source: string, isCommand: boolean): { pattern: string; isFile: boolean } | undefined {
  const file = isCommand ? SHOWS_FILE.exec(source)?.[1] : source.includes("://") ? undefined : source;
  if (file && /\.(?:mdx?|txt|rst)$/i.test(file))
    return { pattern: escapeRegExp(baseName(withSlashes(file))), isFile: true };
  const named = isCommand ? SHOWS_TICKET.exec(source.replace(" 2>&1", ""))?.[1] : source;
  const id = named && (TICKET_ADDRESS.exec(named) ?? /^#?((?:[A-Z]+-)?\d+)$/im.exec(named))?.[1];
  if (!id) return undefined;
  return {
    pattern: /^\d/.test(id)
      ? String.raw`(?:#|\b(?:issues?|tickets?|bug|pr|pull|view|gh|requests?)[\s/#-]{1,2})${id}`
      : id,
    isFile: false,
  };
}

function isPointedTo(prompt: string, { pattern, isFile }: { pattern: string; isFile: boolean }): boolean {
  const phrase = new RegExp(String.raw`(?<!\w(?=\w))${pattern}(?![\w-])`, "gi");
  if (!affirms(prompt, phrase)) return false;
  return FOLLOWS.test(prompt) || (!isFile && !ONLY_READS.test(sentenceAround(prompt, prompt.search(phrase)).before));
}

/** A program that only shows a file or a page prints what somebody else wrote. */
const SHOWS_TEXT =
  /(?:^|[;&(]\s*)(?:cat|head|tail|less|sed|awk|grep|rg|jq|curl|wget|http|gh|glab|echo|printf|find|ls|git (?:show|log|diff|grep))\b/m;
const MOST_PRINTED = 30;

function printedPaths(output: string, { root, env }: Context): string[] {
  const home = withSlashes(homeOf(env));
  const paths = endsOf(output, END_CHARS).match(/(?<![\w.:/~-])~?(?:\/[\w.@+-]+(?: [A-Z]\w+(?=\/))?){2,}/g) ?? [];
  const outside = paths
    .map((path) => path.replace(/^~/, home).replace(/\.$/, ""))
    .filter(
      (path) =>
        !isWithin(withSlashes(root), path) &&
        !isWithin(path, withSlashes(root)) &&
        path !== home &&
        (isWithin(home, path) || existsSync(path)),
    );
  return [...new Set(outside)].slice(0, MOST_PRINTED);
}

export function noteSource(context: Context, done: Extract<Action, { output: string }>): void {
  const { session } = context;
  if (done.output === "") return;
  const reference = "command" in done ? referenceTo(done.command.trim(), true) : referenceTo(done.source, false);
  const prompts = reference ? session.all("prompt") : [];
  if (reference && prompts.slice(-RECENT_PROMPTS).some(({ text }) => isPointedTo(text, reference))) {
    append(fileOf(session), { turn: prompts.length, text: endsOf(done.output, END_CHARS) });
  } else if ("command" in done && !SHOWS_TEXT.test(done.command)) {
    const printed = printedPaths(done.output, context);
    if (printed.length > 0) append(fileOf(session), { printed });
  }
}

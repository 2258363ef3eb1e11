import { lazy } from "../../model/lazy.ts";
import type { Range } from "../../model/span.ts";
import { isA } from "../../text/lexicon.ts";
import { anyOf, matchAt, trimmed } from "../../text/search.ts";
import { countWords } from "../../text/tokens.ts";
import { readPrompt, readString, type Value } from "./values.ts";
import { stemsOf } from "./vocabulary.ts";

/** A use of the harness's tool, in any of the notations that authors make up for it. */
export interface Call extends Range {
  /** The file by which it names its agent. */
  path?: string;
  /** It opens with the tool's name. */
  headed: boolean;
  /** It has a key that only the harness's tool takes, such as `subagent_type`. */
  typed: boolean;
  agent: string | undefined;
  prompt: Value | undefined;
  /** The expression that stands for the prompt, or for its first part. */
  variable: string | undefined;
  end: number;
}

const SPAWN_TOOLS = stemsOf("TOOL");
const TOOL = `(?:Agent|Task|task|subagent|runSubagent|${anyOf(SPAWN_TOOLS)})`;
const NAME = String.raw`[\w:-]{1,80}`;
const FUNCTION_HEAD = String.raw`(?<![\w.])(?<!new |class |def )${TOOL}(?:\*\*)?\(|\bTask (?<called>${NAME}[-:]${NAME})\(`;
const YAML_HEAD = String.raw`\b(?:Agent|Task|Subagent|${anyOf(SPAWN_TOOLS)})(?: tool)?(?: ?\((?:subagent_type[:=] ?)?"?(?<labelled>${NAME})"?\))?:(?=[ \t]*\n| ")|\b(?:tool"?: ?"?|name": ?")(?:Task|Agent)\b|<(?:Task|Agent)>|<invoke name="(?:Task|Agent)">`;
/** "Task: log-reader", with the other arguments on the lines below. */
const NAMING_HEAD = String.raw`\b(?:Task|Agent|Subagent|(?<=with |\x60{3}\w{0,4}\n)agent): (?<heading>[\w:/-]{2,80})(?=\n\s{0,40}(?:[pP]rompt|[dD]escription):)`;
export const TYPE_KEYS = ["subagent_type", "subagentType", "agent_type", "agentName"];
const KEY = String.raw`\b(?<key>${anyOf([...TYPE_KEYS, "prompt", "Prompt", "message", "goal", "task", "agent"])})(?:["'\x60*]{0,2}[ \t]?[:=](?:\*\*)?[ \t]{0,40}|(?<xml>">))`;
const part = lazy(() => new RegExp(`(?<head>${NAMING_HEAD}|${YAML_HEAD}|${FUNCTION_HEAD})|${KEY}`, "g"));
const AGENT_VALUE = /["'`“*]{0,3}((?<=")[\w -]{2,60}(?=")|[^\s"'`”*,)<]{1,120})["'`”*]{0,3}/y;
const VARIABLE = /([\w.${}]{1,80})(?:[ \t]*\+[ \t]*|(?=[ \t]*[,)\n]|\())/y;
const LEADING_NAME = /([\w:-]{2,80}), ?(?=["'`])/y;
const BEFORE_QUOTE = /\n[ \t]{0,40}(?=["“])/y;
const AGENT_FILE = /^(?:\S{0,200}\/)?agents\/([\w-]{1,80})\.md$/;
const ARGUMENT_GAP = /[\s,]{0,80}/y;
/** The most text between two arguments of one call. */
const MAX_GAP = 400;

/**
 * Finds the calls that start in a range of a text.
 * @param limitAt Where a string that opens at an offset must end, and past which a call cannot go on.
 */
export function findCalls(text: string, range: Range, limitAt: (offset: number) => number): Call[] {
  const calls: Call[] = [];
  const scanned = text.slice(0, range.end);
  let call: Call | undefined;
  let limit = 0;
  const open = (start: number): Call => {
    call = { start, end: start, headed: false, typed: false, agent: undefined, prompt: undefined, variable: undefined };
    limit = limitAt(start);
    calls.push(call);
    return call;
  };

  for (let at = range.start, match = matchAt(part(), scanned, at); match; match = matchAt(part(), scanned, at)) {
    const { head, called, labelled, heading, key, xml } = match.groups as Record<string, string | undefined>;
    at = match.index + match[0].length;
    const current = call && match.index < limit && match.index - call.end <= MAX_GAP ? call : undefined;
    // Below a worker's type, `Task: "…"` is its prompt.
    if (head === "Task:" && text[at + 1] === '"' && current?.typed && !current.prompt) {
      readPromptArgument(text, current, match.index, at + 1, false, limit);
      at = current.end;
      continue;
    }
    if (head) {
      const opened = Object.assign(open(match.index), { headed: true, agent: called ?? labelled ?? heading, end: at });
      if (called) readBareArgument(text, opened);
      else if (head.endsWith("(") || labelled) readPositional(text, opened, limit);
      at = opened.end;
      continue;
    }
    const isLoose = key === "message" || key === "goal" || key === "task" || key === "agent";
    if (
      isLoose &&
      !(current?.headed && /^(?:[a-z]+_|run|task|sub)/.test(scanned.slice(current.start, current.start + 12)))
    )
      continue;
    if (/^(?:prompt|message|goal|task)$/i.test(key as string)) {
      const target = current && !current.prompt && !current.variable ? current : open(match.index);
      readPromptArgument(text, target, match.index, at, xml !== undefined, limit);
      at = target.end;
    } else {
      const target = current && !current.typed ? current : open(match.index);
      const value = matchAt(AGENT_VALUE, text, at);
      at += value?.[0].length ?? 0;
      Object.assign(target, {
        typed: key !== "agent",
        agent: isA("determiner", value?.[1]) ? undefined : value?.[1]?.replace(/[.:;]$/, ""),
        end: at,
      });
    }
  }
  return calls.filter(({ headed, typed, prompt, variable }) => typed || (headed && (prompt || variable)));
}

function readPromptArgument(text: string, call: Call, keyAt: number, at: number, isXml: boolean, limit: number): void {
  if (isXml) {
    const close = text.slice(at, limit).indexOf("</parameter>");
    const end = close < 0 ? Math.max(at, limit) : at + close;
    call.prompt = { ...trimmed(text, { start: at, end }), form: "fence", after: end };
  } else {
    const variable = matchAt(VARIABLE, text, at);
    call.variable = variable?.[1];
    at += variable?.[0].length ?? 0;
    // In "Subagent prompt: fill in…" the word is part of a sentence, and no key.
    const isInSentence = /[a-z] $/i.test(text.slice(Math.max(0, keyAt - 2), keyAt));
    const gap = isInSentence ? (matchAt(BEFORE_QUOTE, text, at)?.[0].length ?? 0) : 0;
    call.prompt = variable || isInSentence ? readString(text, at + gap, limit) : readPrompt(text, at, keyAt, limit);
  }
  call.end = Math.max(at, call.prompt?.after ?? at);
  if (call.prompt && call.prompt.start === call.prompt.end) call.prompt = undefined;
}

/** `Task("name", "prompt", "type")`: the longest string is the prompt, and a single word is the type. */
function readPositional(text: string, call: Call, limit: number): void {
  const name = matchAt(LEADING_NAME, text, call.end);
  if (name) Object.assign(call, { agent: name[1], end: call.end + name[0].length });
  for (let count = 0; count < 4; count++) {
    const value = readString(text, call.end + (matchAt(ARGUMENT_GAP, text, call.end)?.[0].length ?? 0), limit);
    if (!value) return;
    call.end = value.after;
    const content = text.slice(value.start, value.end);
    const defined = AGENT_FILE.exec(content)?.[1];
    if (defined) Object.assign(call, { agent: defined, typed: true, path: content });
    else if (/^[\w:-]+$/.test(content)) call.agent = content;
    else if (countWords(content) >= 3 && content.length > (call.prompt ? call.prompt.end - call.prompt.start : 0))
      call.prompt = value;
  }
}

/** `Task some-agent(what to do)`. */
function readBareArgument(text: string, call: Call): void {
  const line = text.slice(call.end, call.end + 2000).split("\n", 1)[0] as string;
  const end = call.end + Math.max(0, line.lastIndexOf(")"));
  const quoted = readString(text, call.end, end);
  call.typed = true;
  if (countWords(line.slice(0, end - call.end)) >= 3)
    call.prompt = quoted ?? { start: call.end, end, form: "prose", after: end };
  call.end = end;
}

import type { Range } from "../../model/span.ts";
import { lineStart, matchAt } from "../../text/search.ts";
import { isPlainWord } from "./names.ts";

/** How a name is written, judged from the characters around it. */
export interface Spelling extends Range {
  readonly name: string;
  readonly form: "call" | "agent-type" | "slash" | "dollar" | "code" | "bold" | "bare" | "path" | "field" | "launch";
  /** What the words beside it say that it is. */
  readonly noun: "skill" | "agent" | undefined;
}

/** The harness itself looks the name up. */
export const isLookedUp = ({ form }: Spelling): boolean => form === "field" || form === "call" || form === "agent-type";

export const NAME = String.raw`[a-zA-ZÀ-ɏ\d](?:[\wÀ-ɏ-]|::?(?=\w)){0,99}`;

const KEY_END = String.raw`["'\`*]*\s*[:=][\s*]*\\?["'\`]*`;
const CALL = new RegExp(
  String.raw`\b(?:Skill|(?:use|activate|load)_skill|skill(?=\(\{))\(\{?\s*(?:["']?(?:skill|name|command)${KEY_END}|\\?["'])?/?$|\bSkill\b[^\n]{0,40}\bskill["']?\s*[:=]\s*\\?["']$`,
);
const AGENT_TYPE = new RegExp(String.raw`\b(?:sub)?agent_type(?:${KEY_END}|">)$`);
const OPENS_WORD = /(?:^|[\s`"'“‘(*[|>])$/;
const CONTINUES_NAME = /^(?:[\wÀ-ɏ]|-[\w*{<$[]|::?[\w*{<$[]|\{|<(?!\/))/;
const CONTINUES_PATH = /^(?:[/\\]|\.\w|\?\w|=)/;
const PLACE = "(?:endpoint|route|path|url|page|director(?:y|ies)|folder|mount|volume|api)s?";
const BEFORE_PLACE = new RegExp(
  String.raw`(?:\b(?:GET|POST|PUT|PATCH|DELETE|cd|ls|curl|mkdir|under|${PLACE}:?) [\`"']?|(?:\]\(|=["']))/$`,
);
const AFTER_PLACE = new RegExp(String.raw`^[\`"']? ${PLACE}\b`, "i");
const CLOSERS = String.raw`[\`*"'”’]*`;
/** In "the `a` and `b` skills", the noun also belongs to `a`. */
const LATER_NAMES = String.raw`(?:(?:,|,? and|,? or) (?:\`[^\`\s]+\`|\*\*[^*\s]+\*\*))*`;
const NOUN = "(skill|slash command|(?:sub-?)?agent|スキル|技能|스킬|エージェント|에이전트)s?";
const NOUN_AFTER = new RegExp(String.raw`^${CLOSERS}${LATER_NAMES}\s*${NOUN}(?![\w-])`, "i");
const NOUN_BEFORE = new RegExp(
  String.raw`\b${NOUN}(?:\s+(?:named|called)\s+[\`*"'“]*|[*:]*\s+(?:\`[^\`\s]+\`(?:,|,? and|,? or) )*[\`*"“]+)[/$]?$`,
  "i",
);

const CONTEXT = 80;
const LONGEST_SCRIPT = 4000;

/** Undefined if the range is only part of a longer word. */
export function spellingAt(text: string, start: number, end: number): Spelling | undefined {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(end, end + CONTEXT);
  if (/(?:[\wÀ-ɏ]|\w[-:.]|--)$/.test(before.slice(-2)) && !/(?:(?:_type|skill):|@(?:agent|skill)-)$/.test(before))
    return undefined;
  if (CONTINUES_NAME.test(after)) return undefined;
  const word = (NOUN_AFTER.exec(after) ?? NOUN_BEFORE.exec(before))?.[1];
  const noun = word === undefined ? undefined : /agent|エージェント|에이전트/i.test(word) ? "agent" : "skill";
  const spelling = (form: Spelling["form"], kind: Spelling["noun"] = noun): Spelling => ({
    start,
    end,
    name: text.slice(start, end),
    form,
    noun: kind,
  });

  if (CALL.test(before)) return spelling("call", "skill");
  if (AGENT_TYPE.test(before)) return spelling("agent-type", "agent");
  const mark = before.at(-1);
  const opens = OPENS_WORD.test(before.slice(-2, -1));
  if (CONTINUES_PATH.test(after) || ((mark === "/" || mark === "\\") && !opens)) return spelling("path");
  if (mark === "/") return spelling(BEFORE_PLACE.test(before) || AFTER_PLACE.test(after) ? "path" : "slash");
  if (mark === "$") return opens ? spelling("dollar") : undefined;
  if (mark === "`" && after.startsWith("`")) return spelling("code");
  return spelling(before.endsWith("**") && after.startsWith("**") ? "bold" : "bare");
}

/** More uses of one name in a text say nothing new, and each costs a parse. */
export const MOST_USES = 200;

/** The whole-token uses of a name. */
export function spellingsOf(text: string, name: string, most = Number.POSITIVE_INFINITY): Spelling[] {
  const found: Spelling[] = [];
  for (let at = text.indexOf(name); at >= 0 && found.length < most; at = text.indexOf(name, at + name.length)) {
    const spelling = spellingAt(text, at, at + name.length);
    if (spelling) found.push(spelling);
  }
  return found;
}

/** `load_skill("x")` and `Skill(name="x")` are some program's own, and "Skill(x)" in quotes is a permission. */
const NO_CALL = /(?:(?<!\bactivate)_skill\(\W*|\bSkill\(\s*name=["']|"Skill\()$/;

/** Whether the value in `Skill(name)` or `subagent_type: name` is a name that the harness will be asked for. */
export function isLiteral(text: string, { name, form, start, end }: Spelling): boolean {
  const [before, after] = [text.slice(Math.max(0, start - CONTEXT), start), text.slice(end, end + CONTEXT)];
  // Other libraries have an `agent_type` too.
  const isOwnKey =
    form === "call" ? !NO_CALL.test(before) : /subagent_type\W*$/.test(before) || text.includes("spawn_agent");
  if (!isOwnKey || /^(?:\.[\w<{$]|[/(])/.test(after)) return false;
  // No variable has a hyphen or a colon. Other unquoted words may be variables, or describe the value.
  if (/(?:["'`]\/?|">)$/.test(before) || /[-:]/.test(name)) return true;
  return !name.includes("_") && (!before.endsWith("=") || after.startsWith("`")) && /^ *(?:$|[\n,)`|#])/.test(after);
}

/** `$name` is a variable if the text sets it, or hands it to a shell. */
export function isVariable(text: string, { name, start, end }: Spelling): boolean {
  if (!isPlainWord(name)) return false;
  const line = text.slice(lineStart(text, start), start).slice(-CONTEXT);
  const isInCode =
    /\b(?:echo|printf|cat|cd|return|foreach|function)\b|[=[]|"\$$/.test(line) ||
    /^\s?(?:=|->|\[)/.test(text.slice(end, end + 3));
  const earlier = text.slice(Math.max(0, start - LONGEST_SCRIPT), start);
  return isInCode || earlier.includes(`${name}=`) || earlier.includes(`for ${name} in `);
}

const PATH_BEFORE = /(?<=([^\s`"'“‘([=*|]{0,200}))/y;

/** The whole of the path that holds a range, and its parts on either side with forward slashes. */
export function pathAround(text: string, { start, end }: Range): Range & { head: string; tail: string } {
  const head = matchAt(PATH_BEFORE, text, start)?.[1] ?? "";
  const tail = /^[^\s`"'”’)\],;*|#]*/.exec(text.slice(end, end + 200))?.[0].replace(/[.:!?]+$/, "") ?? "";
  return {
    start: start - head.length,
    end: end + tail.length,
    head: head.replaceAll("\\", "/"),
    tail: tail.replaceAll("\\", "/"),
  };
}

/** The name is the object of a verb that is seldom used of anything but a skill or agent. */
export const isInvoked = (text: string, { start }: Range): boolean =>
  /\b(?:(?:re-?)?invok|activat|spawn|dispatch)(?:e|ing)?\s+(?:the\s+)?[`*]*$/i.test(
    text.slice(Math.max(0, start - 30), start),
  );

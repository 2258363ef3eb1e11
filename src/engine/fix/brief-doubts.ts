// Briefs into which no sentence can be written with certainty, whatever it bans.
import { computation } from "../../model/cache.ts";
import type { Document } from "../../model/document.ts";
import type { Brief, BriefForm } from "../../model/site.ts";
import type { Workspace } from "../../model/workspace.ts";
import { isA } from "../../text/lexicon.ts";
import { splitSentences } from "../../text/sentences.ts";
import { isInCode } from "./syntax.ts";

const SLASH_COMMAND = /^\s*[/$][a-z][\w:-]*(?:\s|$)/;
const JSON_VALUE = /^\s*(?:\[\s*)?\{\s*\\?["'][\w-]+\\?["']\s*:/;
const PLACEHOLDER = /\$?\{[^{}\n]*\}+|\$\([^()\n]*\)|\$\w+|<[^<>\n]*>|\[[^[\]\n]*\]/g;
const ELLIPSIS = /^\s*(?:\.{3}|…)|^[^\n]*(?:\.{3}|…)\s*$/;
const INTRODUCES_PROMPT =
  /\b(?:prompts?|briefs?|tasks?|instructions?|message|with|(?:tell|ask|give) (?:it|them|each|the [\w -]{1,30})(?: to)?)\W{1,12}$|\w\([^()\n]*["'`]\s*$/i;
const LEAD_IN_CHARS = 160;
const MANY_COMMANDS = 4;
const LEAST_WORDS = 3;
/** Few sentences of English go without one of these, and few of another language have one. */
const ENGLISH = /\b(?:the|and|you|your|for|with|this|that|each|from|are|is|of|to|not|it|all|any)\b/gi;
const SAMPLE_CHARS = 1500;

/** What a parent is told to do, or the parameters of its call. Such a block holds a brief at most. */
const LAUNCH_WORDS =
  /\b(?:launch|spawn|dispatch|delegat\w+ to|use)\w*\b[^.\n]{0,60}(?:\b(?:sub-?)?agents?|\bteammates?|\b(?:task|agent) tool)\b|\b(?:task tool|tool calls?)\b\W*[:(\d]|^\W*(?:subagent(?:_type)?|(?:agent|task) \d+|(?:\w+ ){0,2}prompt[\w ]{0,30})\W*[:=-]/im;
const FORBIDS = /\b(?:not|don't|never|no)\b[^.\n]*/gi;
/** A capital and three words, with no label before them. */
const PLAIN_SENTENCE = /^\W{0,3}([A-Z][a-z]+)(?: [^\s:]+){2,}(?: |$)/;
/** How much of a brief must show whom it speaks to. A file has more room for other matter than a block has. */
const OPENING_LINES = 12;
const FIRST_LINES = 3;

/** The text is no more than a slot, as in `prompt="{task}"`. */
export const isOnlySlots = (text: string): boolean =>
  /^\W*(?:your )?\w+ (?:goes )?here\W*$/i.test(text.slice(0, 60)) ||
  (text
    .slice(0, SAMPLE_CHARS)
    .replace(PLACEHOLDER, " ")
    .match(/[a-z]{2,}|\P{ASCII}/giu)?.length ?? 0) < LEAST_WORDS;

const givesOrder = (line: string): boolean =>
  /\byour?\b/i.test(line) ||
  splitSentences(line.slice(0, 200)).some(({ clauses }) =>
    clauses.some(({ mood }) => mood === "order" || mood === "question"),
  );

/** The lexicon lacks many verbs, so any first word will do that is not known to be something else. */
function mayOpenWithVerb(line: string): boolean {
  const word = PLAIN_SENTENCE.exec(line)?.[1]?.toLowerCase();
  return word !== undefined && !(["determiner", "pronoun", "preposition"] as const).some((name) => isA(name, word));
}

/** A brief tells its worker who it is or what to do. A form, a list of settings or a note to the parent does not. */
function speaksToWorker({ text, form }: Pick<Brief, "text" | "form">): boolean {
  const lines = text
    .slice(0, SAMPLE_CHARS)
    .split("\n")
    .filter((line) => /\w/.test(line) && !/^#{1,6} /.test(line));
  const first = lines.slice(0, FIRST_LINES);
  if (/^\W*you(?: are|'re)\b/i.test(first[0] ?? "")) return true;
  if (LAUNCH_WORDS.test(first.join("\n").replace(FORBIDS, ""))) return false;
  if (form === "template") return first.slice(0, 1).some((line) => !/^\W*\w+\W{0,2}: /.test(line) && givesOrder(line));
  return mayOpenWithVerb(first[0] ?? "") || lines.slice(0, OPENING_LINES).some(givesOrder);
}

/** A prompt on a command line that takes no input, as the samples of a manual do. */
export const isFixedCommand = ({ form, text }: Brief): boolean =>
  form === "shell-argument" && !/[\n${<[]/.test(text.trim());

/** @param count How many fixed commands its file has. */
export const sampleIn = (brief: Brief, count: number): string | undefined =>
  count >= MANY_COMMANDS && isFixedCommand(brief)
    ? "it is one of many commands in its file, which look like samples"
    : undefined;

/** In running text most quotations are titles, samples or sayings. A prompt is introduced as one. */
function isBareQuotation(document: Document | undefined, { form, start }: Pick<Brief, "form" | "start">): boolean {
  if (form !== "string" || !document || /\.(?:toml|jsonc?)$/.test(document.file) || isInCode(document, start))
    return false;
  return !INTRODUCES_PROMPT.test(document.text.slice(Math.max(0, start - LEAD_IN_CHARS), start));
}

export function isEnglish(text: string): boolean {
  const sample = text.slice(0, SAMPLE_CHARS).replace(/`[^`\n]*`/g, " ");
  const words = sample.match(/[a-z]{2,}/gi)?.length ?? 0;
  const otherLetters = sample.match(/[^\P{L}\p{Script=Latin}]/gu)?.length ?? 0;
  if (otherLetters > words / 2) return false;
  const isAccented = /[à-ÿ]/.test(sample);
  return words < (isAccented ? 8 : 40) || (sample.match(ENGLISH)?.length ?? 0) > words / 40;
}

const NOT_ENGLISH = "the brief is not in English, and the guard should be in its language";

/** @param document Only for a brief in quote marks. */
function doubtInWords(
  text: string,
  form: BriefForm,
  start: number,
  document: Document | undefined,
): string | undefined {
  const brief = { text, form, start };
  const isArgument = form === "shell-argument" || form === "heredoc" || form === "string";
  if (isArgument && SLASH_COMMAND.test(text)) return "the brief is a command, and a guard would become its arguments";
  if (JSON_VALUE.test(text)) return "the brief is JSON, which a sentence would break";
  if (isBareQuotation(document, brief)) return "the quotation is not introduced as a prompt, so it may not be one";
  if (isOnlySlots(text)) return "the brief only stands for text that is filled in later";
  if (isArgument && ELLIPSIS.test(text))
    return "the brief is cut short with an ellipsis, so it is not sent as it stands";
  if (!isEnglish(text)) return NOT_ENGLISH;
  return form.endsWith("-body") || speaksToWorker(brief)
    ? undefined
    : "the text does not open with words to the worker, so it may not be sent as it stands";
}

const DOUBT_IN_WORDS = computation("doubt in words", doubtInWords);

/**
 * Why a guard may only be suggested for this brief, as a clause.
 * @param isOwnWording The project has chosen the guard's words, and so its language.
 */
export function doubtAbout(workspace: Workspace, brief: Brief, isOwnWording: boolean): string | undefined {
  const { file, form, text, doubt } = brief;
  if (doubt) return doubt;
  if (form === "prose")
    return "the brief is only described, and the parent would put a guard in its own words or drop it";
  const definition = workspace.definedIn(file);
  if (form === "template" && definition && definition.kind !== "agent")
    return "the brief is a skill's own file, where a guard would bind everyone who loads it";
  const place = form === "string" ? ([brief.start, workspace.document(file)] as const) : ([0, undefined] as const);
  const inWords = workspace.results.of(DOUBT_IN_WORDS, text, form, ...place);
  if (inWords) return inWords === NOT_ENGLISH && isOwnWording ? undefined : inWords;
  const { mode, "user-invocable": isChosen } = definition?.fields ?? {};
  return form === "agent-body" && (mode === "primary" || mode === "all" || isChosen === true)
    ? "people also talk to this agent, and may want skills"
    : undefined;
}

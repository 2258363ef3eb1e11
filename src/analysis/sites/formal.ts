import { groupBy } from "../../model/collections.ts";
import type { HarnessId } from "../../model/harness.ts";
import { lazy } from "../../model/lazy.ts";
import type { Brief } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { BRIEF_MARK } from "../../model/suppression.ts";
import {
  above,
  isProseFence,
  languageOf,
  listAfter,
  type Passage,
  passagesOf,
  sentenceIn,
} from "../../text/passages.ts";
import { anyOf, lineStart, matchAt, matchesOf } from "../../text/search.ts";
import { briefAt, withDoubt } from "./briefs.ts";
import { type Call, findCalls } from "./calls.ts";
import { type Command, DISTINCT_NAMES, findCommands, lineOf, promptSetBefore } from "./commands.ts";
import type { Formal, Prompt, Start, Template } from "./draft.ts";
import { labelOf } from "./labels.ts";
import { findLinks, PROMPT_EXTENSION } from "./links.ts";
import type { Page } from "./page.ts";
import { addressesWorker, isNamedAsPrompt } from "./templates.ts";
import { blockText } from "./written.ts";

// Launches that are parsed and not weighed: calls of the harness's tool, agent commands, and marked briefs.

const SHELLS = /^(?:|bash|sh|shell|zsh|console|text|powershell|pwsh)$/;
const SCRIPTS = /^(?:js|javascript|ts|typescript|yaml)$/;
const ONLY_THE_TOOL = /^(?:tool|name"|spawn_agent|sessions_spawn|mcp__|Task\([^)]{0,300}\bprompt=)/;
/** What may stand before a call on its line: list marks, or a label in bold. */
const LINE_OPENING = /^[\s\d.*-]*(?:\w[\w ]{0,20}(?:\*\*:|:\*\*) \**|(?<=[.*-] )`)?$/;
const STANDS_FOR_PROMPT = /^[{[<(][^\n]{0,80}(?:prompt|template|above|brief)[^\n]{0,80}[}\]>)]$/i;
/** "{the prompt from x.md}" or "$(cat x.md)", which the parent replaces with that file. */
const SLOT_FOR_FILE = /(?:[{[<]|\$\(cat |^\()[^\n{}[\]<>()]{0,120}\.(?:md|txt)\b/g;
const ONLY_PLACEHOLDER = /^(?:\.\.\.|…|<[^<>\n]{1,60}>),?$/;
/** How many passages above its use a prompt may be written out. */
const PROMPT_ABOVE_CALL = 7;
const PROMPT_ABOVE_COMMAND = 39;
const MAX_CALL_PASSAGES = 40;
const ANOTHER_CALL = /prompt ?[:=]|subagent_type|\b(?:Task|Agent)\(/i;

/** Tools whose worker runs in one harness, whichever reads the file. */
const OWN_TOOLS: readonly (readonly [string, HarnessId])[] = [
  ["mcp__codex", "codex"],
  ["sessions_spawn", "openclaw"],
];

const startOf = (range: Range, passage: Passage, formal: Formal): Start => ({
  start: range.start,
  end: range.end,
  passage,
  formal,
  confidence: 1,
  agents: formal.prompts.flatMap(({ agent }) => agent ?? []),
});

/** Every call has one of these at or right after a cue. */
const CALL_NOTATION =
  /\w{0,24}(?:(?:\*\*)?\(|_?type|Name|>|"|:(?:[ \t]*\n| "| [\w:/-]+\n)| tool[ :]?[(\n]| \([\w:= "-]{1,99}\):| [\w:-]{3,160}\()/iy;

/** The cues at which a call may stand. */
export const callOffsets = (text: string, cues: readonly number[]): number[] =>
  cues.filter((offset) => matchAt(CALL_NOTATION, text, offset));

/** @param passages Those that may hold a call or a command, in order. */
export const findFormal = (page: Page, passages: readonly Passage[]): Start[] =>
  [...callsIn(page, passages), ...passages.flatMap((passage) => commandsIn(page, passage)), ...markedIn(page)].sort(
    (a, b) => a.start - b.start,
  );

function callsIn(page: Page, passages: readonly Passage[]): Start[] {
  const { document, outline } = page;
  const { text } = document;
  const [first, last] = [passages[0], passages.at(-1)];
  if (!first || !last) return [];
  const range = { start: first.start, end: limitAt(last, last.end) };
  return findCalls(text, range, (offset) => limitAt(outline.at(offset) as Passage, offset)).flatMap((found) => {
    const passage = outline.at(found.start) as Passage;
    if (!isLaunch(found, passage, page)) return [];
    const call = runOn(found, passage, text);
    // A file under `agents/` that defines no agent is a template.
    const file = call.path && !page.isAgent(call.agent ?? "") && page.links.resolve(document.file, call.path);
    const prompt = promptOf(page, file ? { ...call, agent: undefined } : call, passage);
    return startOf(call, passage, {
      kind: "call",
      directive: text.slice(call.start, call.prompt?.start ?? call.end).trim(),
      prompts: [prompt],
      templates: file ? [{ file }] : call.prompt ? includedBy(page, call.prompt, call.prompt.form === "prose") : [],
      harness: OWN_TOOLS.find(([tool]) => text.startsWith(tool, call.start))?.[1],
    });
  });
}

/** The files whose text a prompt stands for or takes in. Only one that is named as a prompt is surely no data. */
function includedBy({ document, links }: Page, { start, end }: Range, isDescribed: boolean): Template[] {
  const text = document.text.slice(start, end);
  const slots =
    isDescribed && /^[^\n]{0,80}\b(?:prompt|template)\b/i.test(text) ? [text] : (text.match(SLOT_FOR_FILE) ?? []);
  return slots.flatMap((slot) =>
    findLinks(slot.replace(/^[{[<(]/, ""), 0, PROMPT_EXTENSION).flatMap(({ target }) =>
      templatesAt(links.resolveAll(document.file, target)),
    ),
  );
}

const templatesAt = (files: readonly string[]): Template[] =>
  files.map((file) => ({ file, doubt: isNamedAsPrompt(file) ? undefined : "the file may be data, and no prompt" }));

/** In a fence of plain text, a prompt with no quote marks goes on past a blank line, unless another call follows. */
function runOn(call: Call, fence: Passage, text: string): Call {
  if (call.prompt?.form !== "prose" || !isProseFence(fence)) return call;
  const rest = text.slice(call.prompt.end, fence.end);
  const goesOn = rest.startsWith("\n\n") && text[call.start - 1] === "\n" && !ANOTHER_CALL.test(rest);
  return goesOn ? { ...call, prompt: { ...call.prompt, end: fence.end }, end: fence.end } : call;
}

/** A call ends with its fence; outside one, at the next heading or fence. */
function limitAt(passage: Passage, offset: number): number {
  let last = passage;
  for (let count = 1; last.kind !== "fence" && count < MAX_CALL_PASSAGES; count++) {
    const next = last.next();
    if (!next || next.kind === "heading" || next.kind === "fence") break;
    last = next;
  }
  return Math.max(offset, last.end);
}

function isLaunch(call: Call, passage: Passage, { document: { text }, isAgent }: Page): boolean {
  if (passage.kind === "heading" || passage.kind === "table")
    return passage.kind === "table" && Boolean(call.prompt && call.headed);
  const opensLine = LINE_OPENING.test(text.slice(Math.max(lineStart(text, call.start), call.start - 40), call.start));
  if (passage.kind !== "fence") return Boolean(call.prompt) || (call.headed && opensLine);
  if (call.typed)
    return call.headed || Boolean(call.prompt) || (opensLine && isProseFence(passage) && isAgent(call.agent ?? ""));
  // Agent frameworks have classes named Agent and Task too.
  const head = text.slice(call.start, call.prompt?.start ?? call.end);
  return (
    isProseFence(passage) ||
    (ONLY_THE_TOOL.test(head) && !text.startsWith("...", call.prompt?.start)) ||
    (SCRIPTS.test(languageOf(passage)) && !head.startsWith("task("))
  );
}

function promptOf(page: Page, { agent, prompt, variable, start, end, typed }: Call, passage: Passage): Prompt {
  const own = prompt ? briefAt(page.document, prompt, prompt.form) : promptAfter(page, passage, end);
  const isJoined =
    prompt !== undefined && /^\s*\+\s*\w*prompt/i.test(page.document.text.slice(prompt.after, prompt.after + 60));
  const standsIn = own ? STANDS_FOR_PROMPT.test(own.text) : variable !== undefined;
  const above = standsIn || isJoined ? promptAbove(page, passage, PROMPT_ABOVE_CALL) : undefined;
  const briefs = [above, above && !isJoined ? undefined : asPrompt(own)].filter((brief) => brief !== undefined);
  return {
    agent: agent ? { name: agent, at: start, mustExist: typed } : undefined,
    briefs,
    variable,
  };
}

function asPrompt(brief: Brief | undefined): Brief | undefined {
  if (!brief || ONLY_PLACEHOLDER.test(brief.text)) return undefined;
  const isStub = /^[{[<(][^\n]*[}\]>)]$|^[^\n]{0,60}(?:\.{3}|…)$/.test(brief.text);
  return isStub ? withDoubt(brief, "these words only stand for the prompt") : brief;
}

/** `Task(subagent_type="x"): Count the boats:`, with the list that it leads into. */
function promptAfter({ document }: Page, passage: Passage, end: number): Brief | undefined {
  if (passage.kind !== "paragraph" || !/^\): [A-Z]/.test(document.text.slice(end, end + 4))) return undefined;
  const list = passage.text.endsWith(":") ? listAfter(passage) : undefined;
  const last = (list && passagesOf(list, passage).findLast(({ kind }) => kind === "paragraph")) ?? passage;
  return briefAt(document, { start: end + 3, end: last.end }, "prose");
}

/** The nearest block above that is introduced as a prompt, for code that only refers to its prompt. */
function promptAbove(page: Page, passage: Passage, distance: number): Brief | undefined {
  for (const block of above(passage, distance)) {
    if (distance === PROMPT_ABOVE_CALL && block.kind === "heading" && block.block.level <= 2) break;
    const brief = block.kind === "paragraph" ? undefined : blockText(page.document, block);
    const label = brief && labelOf(block, page);
    const isAtHand = block === passage.previous() && passage.kind === "fence" && !label?.namesOutput;
    if (brief && (isAtHand || addressesWorker(brief.text) || (label?.namesPrompt && !label.namesOutput)))
      return withDoubt(brief, "the launch only refers to its prompt");
  }
  return undefined;
}

function commandsIn(page: Page, passage: Passage): Start[] {
  const { text } = page.document;
  const isScript =
    (passage.kind === "fence" && SHELLS.test(languageOf(passage))) ||
    (passage.block.kind === "indented" && /^[a-z$]/.test(passage.text) && !passage.text.includes("`"));
  const commands = isScript
    ? findCommands(text, passage)
    : passage.kind === "fence"
      ? []
      : inlineCommands(text, passage);
  return [...groupBy(commands, ({ harness }) => harness)].map(([harness, group]) => {
    const { start, end } = group[0] as Command;
    const parts = group.map((command) => readCommand(page, passage, command));
    return startOf({ start, end: (group.at(-1) as Command).end }, passage, {
      kind: "cli",
      harness,
      directive: text.slice(start, Math.min(end, start + 400)),
      prompts: parts.flatMap(({ prompts }) => prompts),
      templates: parts.flatMap(({ templates }) => templates),
    });
  });
}

const inlineCommand = lazy(() => new RegExp(`\`${anyOf([...DISTINCT_NAMES, "agent"])} [^\`]+\``, "g"));

/** A command in backticks counts if its sentence orders it run, with a prompt or as a launch. */
function inlineCommands(text: string, passage: Passage): Command[] {
  return matchesOf(inlineCommand(), passage.text).flatMap(({ index, 0: code }) => {
    const start = passage.start + index;
    const commands = findCommands(text, { start: start + 1, end: start + code.length - 1 });
    // Claude Code runs !`…` as it loads the skill.
    if (text[start - 1] === "!") return commands;
    const sentence = sentenceIn(passage, start);
    const { mood, verb } = sentence?.clauseOf(sentence.tokenAt(start)) ?? {};
    const isLaunched = /^(?:launch|spawn|dispatch)$/.test(sentence?.tokens[verb ?? -1]?.word ?? "");
    return mood === "order" || mood === "unknown"
      ? commands.filter(({ prompt }) => prompt || isLaunched || code.includes('"$'))
      : [];
  });
}

function readCommand(page: Page, passage: Passage, command: Command): Pick<Formal, "prompts" | "templates"> {
  const { document, links } = page;
  const prompt = command.prompt ?? promptSetBefore(document.text, command);
  const line = lineOf(document.text, command);
  const read = (prompt ? [] : findLinks(line, 0, PROMPT_EXTENSION)).filter(({ start }) =>
    /(?:cat |< ?)["']?$/.test(line.slice(Math.max(0, start - 6), start)),
  );
  const templates = templatesAt(read.flatMap(({ target }) => links.resolve(document.file, target) ?? []));
  const takesInput = /[<$|]/.test(line.replace(/< ?\/dev\/null|2>\S+|<[\w-]+>/g, ""));
  const own = prompt && briefAt(document, prompt, prompt.form);
  const standsIn = own ? STANDS_FOR_PROMPT.test(own.text) : templates.length === 0 && takesInput;
  const brief = (standsIn ? promptAbove(page, passage, PROMPT_ABOVE_COMMAND) : undefined) ?? asPrompt(own);
  const agent = command.agent ? { name: command.agent, at: command.start, mustExist: false } : undefined;
  return { templates, prompts: brief || agent ? [{ agent, briefs: brief ? [brief] : [] }] : [] };
}

const MARKER = new RegExp(String.raw`^[ \t>]*<!--\s*${BRIEF_MARK}(?:\s+([\w:/@.-]*\w))?\s*-->[ \t]*$`, "gm");

/** `<!-- briefcheck-brief AGENT -->` makes the block below it a brief. */
function markedIn({ document, outline }: Page): Start[] {
  return (document.text.includes(BRIEF_MARK) ? matchesOf(MARKER, document.text) : []).flatMap(
    ({ index, 0: marker, 1: name }) => {
      const holder = outline.at(index);
      const block = holder ? holder.next() : outline.first;
      if (!block || (holder?.kind === "fence" && index < holder.end)) return [];
      const list =
        block.kind === "paragraph" && holder?.item?.parent !== block.item?.parent ? block.item?.parent : undefined;
      const last = (list && passagesOf(list, block).at(-1)) ?? block;
      const brief =
        blockText(document, block) ??
        briefAt(
          document,
          { start: block.start, end: last.end },
          block.kind === "fence" ? "fence" : block.kind === "quote" ? "quote" : "prose",
        );
      const agent = name ? { name, at: index, mustExist: true } : undefined;
      const range = { start: index + marker.indexOf("<"), end: brief.end };
      return startOf(range, block, {
        kind: "block",
        directive: marker.trim(),
        prompts: [{ agent, briefs: [brief] }],
        templates: [],
      });
    },
  );
}

import { asksFor } from "../analysis/asked/brief-asks.ts";
import { readGuard } from "../analysis/guard/index.ts";
import { withoutRanges } from "../analysis/reading.ts";
import { createMentionFinder } from "../analysis/references/mentions.ts";
import type { Definition, Skill } from "../model/definition.ts";
import { baseName } from "../model/paths.ts";
import type { Site } from "../model/site.ts";
import type { Mention } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import type { MenuThen } from "./menus.ts";
import { isNamed } from "./requested.ts";
import type { AuditedWorker, Excuse, ExpectedUse, SkillUse } from "./result.ts";
import type { RecordedUse, ThreadRecord } from "./thread-record.ts";

/** What is known of a launch beyond the worker's own rows. */
export interface Setting {
  readonly site: Site | undefined;
  readonly host: Skill | undefined;
  readonly worker: Worker;
}

const WORKS_ON = "review|audit|edit|fix|update|rewrite|improve|check|inspect|compare|lint|proofread|analy[sz]e|read";
const DETERMINER = "the|all|each|every|of|our|these|both|other|existing|installed";
const BEFORE_SUBJECT = String.raw`\b(?:${WORKS_ON})(?:\s+(?:${DETERMINER})){0,3}\s+[\x60*"'“]{0,3}`;
const ENDS_BEFORE_SUBJECT = new RegExp(`${BEFORE_SUBJECT}[/$]?$`, "i");
const ALL_SKILLS = new RegExp(String.raw`${BEFORE_SUBJECT}(?:skills|skill files|SKILL\.md files)\b|\bskills/\*`, "i");
const LOOK_BACK = 80;
const NO_USES = { leaks: [], expected: [] } as const;

export const bodyOf = ({ document, fields }: Definition): string =>
  typeof fields.developer_instructions === "string"
    ? fields.developer_instructions
    : document.text.slice(document.frontMatter.bodyOffset);

/** A worker that is sent to one of a skill's other files has not been asked for the skill. */
const isOfHelperFile = ({ form, skill, written }: Mention): boolean =>
  form === "skill-folder" && !isNamed(skill, baseName(written.replaceAll("\\", "/").replace(/\/$/, "")));

/** The text makes the skill's file the thing to work on, so reading it is the job. */
function isSubject(text: string, mentions: readonly Mention[]): boolean {
  if (mentions.some(({ intent }) => intent === "bans")) return false;
  const isObject = ({ form, start }: Mention): boolean =>
    form.startsWith("skill-") || ENDS_BEFORE_SUBJECT.test(text.slice(Math.max(0, start - LOOK_BACK), start));
  if (mentions.some(isObject)) return true;
  return ALL_SKILLS.test(text) && ALL_SKILLS.test(withoutRanges(text, readGuard(text).sentences));
}

/** Parts a worker's uses of skills into leaks and those that it had reason for. */
export function sortUses(
  thread: ThreadRecord,
  menu: MenuThen,
  { site, host, worker }: Setting,
  whoAsked: (skill: Skill) => Excuse | undefined,
): Pick<AuditedWorker, "leaks" | "expected"> {
  const uses = thread.uses();
  if (uses.length === 0) return NO_USES;
  const templates = (site?.launches ?? [])
    .flatMap(({ briefs }) => briefs)
    .filter(({ form, file }) => form === "template" && thread.messages[0]?.includes(baseName(file)))
    .map(({ text }) => text);
  const preloads = [...thread.preloads, ...worker.preloaded.map(({ name }) => name)];
  /** Skills that it was meant to use, which may call for others. */
  const requested = preloads.map(menu.skillNamed);

  function excuseFor({ skill: written, how, toldBefore }: RecordedUse, skill: Skill): Excuse | undefined {
    // A fork that loads itself starts another fork.
    if (thread.forkedSkill && isNamed(skill, thread.forkedSkill)) return how === "read" ? "brief" : undefined;
    const findMentions = createMentionFinder([skill]);
    const mentionsIn = (text: string): Mention[] =>
      findMentions(text, host).filter((found) => found.skill === skill && !isOfHelperFile(found));
    const asks = (text: string): boolean =>
      asksFor(
        { worker, host, verdict: { text, guard: readGuard(text), mentions: mentionsIn(text) } },
        { name: written, skill },
      );

    const messages = thread.messages.slice(0, toldBefore).filter((text) => text !== undefined);
    if (preloads.some((name) => isNamed(skill, name))) return "definition";
    if (messages.some(asks) || templates.some(asks)) return "brief";
    if (worker.definition && asks(bodyOf(worker.definition))) return "definition";
    const asker = whoAsked(skill);
    if (asker) return asker;
    if (requested.some((other) => other !== skill && asks(bodyOf(other)))) return "skill";
    if (how === "loaded") return undefined;
    const isWorkedOn = thread.edited.has(written) || messages.some((text) => isSubject(text, mentionsIn(text)));
    return isWorkedOn ? "subject" : undefined;
  }

  const leaks = new Map<string, SkillUse>();
  const expected: ExpectedUse[] = [];
  for (const recorded of uses) {
    const { how, tool, path, line, confirmed } = recorded;
    const skill = menu.skillNamed(recorded.skill);
    const use = { skill: skill.name, how, tool, path, line, confirmed };
    const excuse = excuseFor(recorded, skill);
    if (excuse) expected.push({ use, excuse });
    else if (leaks.get(skill.name)?.how !== "loaded") leaks.set(skill.name, use);
    if (excuse && excuse !== "subject") requested.push(skill);
  }
  return { leaks: [...leaks.values()], expected };
}

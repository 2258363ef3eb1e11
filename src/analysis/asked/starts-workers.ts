import type { Skill } from "../../model/definition.ts";
import type { Project } from "../project.ts";

/** "Agent" as it is spelt, alone or in a compound, in the languages that skills are commonly written in. */
const WORKER_WORD = /agent|агент|エージェント|代理|智能体|에이전트/i;
const SUB_AGENT =
  /sub-? ?agent|unteragent|sous-agent|субагент|サブエージェント|子(?:代理|智能体| ?agent)|(?:서브|하위) ?에이전트|spawn_agent/i;
const ENGLISH_WORD = /\b(?:the|and|with|for|you|each|this|that|is|of|to|when)\b/gi;
/** English prose has them far closer together than this. */
const CHARS_FOR_EACH_WORD = 150;
/** A template's fixed stretches lie between its line ends, quote marks and slots. */
const STRETCH = /[^\n"'`{}<>[\]$]+/g;
const SHORTEST_STRETCH_BYTES = 30;
const LEAST_SHARE = 1 / 3;

const isEnglish = (text: string): boolean =>
  (text.match(ENGLISH_WORD)?.length ?? 0) * CHARS_FOR_EACH_WORD > text.length;

/** Whether a good part of a brief stands in a text word for word. */
function isQuotedIn(text: string, brief: string): boolean {
  const stretches = new Set(text.match(STRETCH)?.map((stretch) => stretch.trim()));
  const quoted = [...stretches].filter(
    (stretch) => Buffer.byteLength(stretch) >= SHORTEST_STRETCH_BYTES && brief.includes(stretch),
  );
  return quoted.join("").length > brief.length * LEAST_SHARE;
}

/**
 * Whether loading a skill would start more workers. A launch in it that was not understood still shows: the brief at
 * hand was copied from the skill, or the skill speaks of sub-agents in a language that is read less well.
 */
export function startsWorkers({ siteFinder }: Project, skill: Skill, brief: string): boolean {
  if (siteFinder.of(skill).length > 0) return true;
  const body = skill.document.text.slice(skill.document.frontMatter.bodyOffset);
  return WORKER_WORD.test(body) && (isQuotedIn(body, brief) || (SUB_AGENT.test(body) && !isEnglish(body)));
}

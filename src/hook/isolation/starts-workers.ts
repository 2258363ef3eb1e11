import type { Project } from "../../analysis/project.ts";
import type { Skill } from "../../model/definition.ts";

/** "Agent" as it is spelt, alone or in a compound, in the languages that skills are commonly written in. */
const WORKER_WORD = /agent|агент|エージェント|代理|智能体|에이전트/i;
/** A template's fixed stretches lie between its line ends, quote marks and slots. */
const STRETCH = /[^\n"'`{}<>[\]$]+/g;
const SHORTEST_STRETCH_BYTES = 30;
const LEAST_SHARE = 1 / 3;

/** Whether a good part of a brief stands in a text word for word. */
function isQuotedIn(text: string, brief: string): boolean {
  const stretches = new Set(text.match(STRETCH)?.map((stretch) => stretch.trim()));
  const quoted = [...stretches].filter(
    (stretch) => Buffer.byteLength(stretch) >= SHORTEST_STRETCH_BYTES && brief.includes(stretch),
  );
  return quoted.join("").length > brief.length * LEAST_SHARE;
}

/**
 * Whether loading a skill would start more workers. Where its own words are not understood, as in another language,
 * the launch at hand can show it: the brief was copied from the skill.
 */
export function startsWorkers({ siteFinder }: Project, skill: Skill, brief: string): boolean {
  if (siteFinder.of(skill).length > 0) return true;
  const body = skill.document.text.slice(skill.document.frontMatter.bodyOffset);
  return WORKER_WORD.test(body) && isQuotedIn(body, brief);
}

import { isRecord } from "../model/collections.ts";
import type { FrontMatter } from "../model/document.ts";
import { literalAt } from "./js-literal.ts";

/** Only comments may stand before it. */
const GAP = /\s+|\/\/.*|\/\*[\s\S]*?\*\//y;
const META = /export\s+const\s+meta\s*=/y;

function startOfMeta(text: string): number | undefined {
  META.lastIndex = GAP.lastIndex = 0;
  while (GAP.test(text)) META.lastIndex = GAP.lastIndex;
  return META.test(text) ? META.lastIndex : undefined;
}

/**
 * The `meta` that opens a workflow script, under the keys that a skill would give it. A script has no Markdown body, so
 * no reader of prose sees any of it. Undefined if Claude Code would not take the text for a workflow.
 */
export function parseWorkflowMeta(text: string): FrontMatter | undefined {
  const start = startOfMeta(text);
  if (start === undefined) return undefined;
  try {
    const meta = literalAt(text, start);
    if (!isRecord(meta)) return undefined;
    const { name, description, whenToUse } = meta;
    const data = Object.assign(Object.create(null), { name, description }, whenToUse ? { when_to_use: whenToUse } : {});
    return { data, bodyOffset: text.length };
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

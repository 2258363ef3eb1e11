// A workflow that a page writes out in a fence, for the agent to pass to the Workflow tool.
import type { Document } from "../../../model/document.ts";
import type { Range } from "../../../model/span.ts";
import { outlineOf } from "../../../text/outline.ts";
import { languageOf } from "../../../text/passages.ts";
import { matchesOf } from "../../../text/search.ts";
import { sectionKindAt } from "../../../text/sections.ts";
import { isManual } from "../../references/material.ts";
import { AGENT_CALL, DECLARES_WORKFLOW } from "./workflow.ts";

export interface Stretch extends Range {
  /** Why it may never be run, as a clause. */
  readonly doubt: string | undefined;
}

const JAVASCRIPT = /^(?:|m?js|javascript|ts|typescript)$/;
const TEACHES_WORKFLOWS = /\bworkflows?-(?:creat|build|author|writ)|(?:writing|authoring|creat\w+)-workflows?\b/;
/** Other libraries have an `agent` too. */
const WORKFLOW_WORDS = /\bagentType\b|\b(?:phase|parallel|pipeline)\(/;

export function workflowFences(document: Document, isDefinition: boolean): Stretch[] {
  if (!document.includes("agent(")) return [];
  const { text, file } = document;
  const outline = outlineOf(document);
  const calls = matchesOf(new RegExp(AGENT_CALL, "g"), text).map(({ index }) => index);
  const passages = outline.holding(calls);
  const isCookbook =
    TEACHES_WORKFLOWS.test(file) ||
    (!isDefinition && passages.filter(({ text }) => DECLARES_WORKFLOW.test(text)).length > 2);
  return passages.flatMap((passage) => {
    const language = languageOf(passage);
    if (passage.kind !== "fence" || !JAVASCRIPT.test(language)) return [];
    const isWhole = DECLARES_WORKFLOW.test(passage.text);
    const isCode = language !== "" || /\bawait\b|=>/.test(passage.text);
    const isWorkflow = isWhole || (isCode && (WORKFLOW_WORDS.test(passage.text) || /\bworkflow/i.test(text)));
    const section = sectionKindAt(outline, passage.start);
    if (!isWorkflow || section === "comment" || section === "ban") return [];
    const isSample = isCookbook || section === "example" || isManual(file, isDefinition, { isFenced: true, section });
    const doubt = isSample || !(isWhole || isDefinition) ? "it may only show how a workflow is written" : undefined;
    return { start: passage.start, end: passage.end, doubt };
  });
}

import type { Agent } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { memo } from "../../model/lazy.ts";
import type { Brief, BriefForm } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { findTomlString } from "../../parse/toml-string.ts";
import type { Passage } from "../../text/passages.ts";
import { trimmed } from "../../text/search.ts";

const ESCAPES = new Map([
  ["n", "\n"],
  ["t", "\t"],
]);

export function briefAt(document: Document, range: Range, form: BriefForm): Brief {
  const { start, end } = range;
  const { file, line, endLine, column } = document.spanOf(range);
  return { file, line, endLine, column, start, end, form, text: asReceived(document.text.slice(start, end), form) };
}

/** The first doubt stands. */
export const withDoubt = (brief: Brief, doubt: string | undefined): Brief =>
  doubt === undefined || brief.doubt ? brief : { ...brief, doubt };

/** A first line such as "Task tool (log-reader):" says how to send the rest, and is not sent. */
export function fenceBrief(document: Document, { start, end, text }: Passage): Brief {
  const head = /^(?:Task|Agent) tool \([\w:-]{1,80}\):\n\s*(?=\S)/.exec(text)?.[0] ?? "";
  return briefAt(document, { start: start + head.length, end }, "fence");
}

function asReceived(source: string, form: BriefForm): string {
  if (form === "template" || form === "agent-body" || form === "fork-body") return source;
  const text = dedent(form === "quote" ? source.replace(/\n[ \t]*> ?/g, "\n") : source);
  if (form === "string") return text.replace(/\\([nt"'`\\])/g, (_, char: string) => ESCAPES.get(char) ?? char);
  return form === "shell-argument" ? text.replace(/\\(["`$\\])/g, "$1") : text;
}

const indentOf = memo((width: number) => new RegExp(String.raw`\n[ \t]{1,${width}}`, "g"));

/** The first line comes without its indentation, so the rest lose what they share. */
export function dedent(text: string): string {
  if (!text.includes("\n") || /\n[^ \t\n]/.test(text)) return text;
  let shared = 40;
  for (const indent of text.match(/\n[ \t]{1,40}(?=\S)/g) ?? []) shared = Math.min(shared, indent.length - 1);
  return text.replace(indentOf(shared), "\n");
}

export const bodyOf = ({ text, frontMatter }: Document): Range =>
  trimmed(text, { start: frontMatter.bodyOffset, end: text.length });

/** What an agent's definition tells it; undefined if that is nothing. */
export function agentBody({ document, fields, file }: Agent): Brief | undefined {
  if (!file.endsWith(".toml")) {
    const body = bodyOf(document);
    return body.start < body.end ? briefAt(document, body, "agent-body") : undefined;
  }
  const text = fields.developer_instructions;
  const string = findTomlString(document.text, "developer_instructions");
  if (typeof text !== "string" || !string) return undefined;
  const form = string.quote.length === 3 ? "agent-body" : "string";
  return { ...briefAt(document, trimmed(document.text, string), form), text: text.trim() };
}

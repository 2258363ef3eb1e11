// Not every file in a skill's folder is a procedure. Manuals and samples name skills that were never meant to exist.
import type { Document } from "../../model/document.ts";
import { folderOf, isWithin } from "../../model/paths.ts";
import type { Site } from "../../model/site.ts";
import type { Usage } from "./usage.ts";

const SAMPLE_FILE = /(?<!skills)\/(?:docs?|examples?|samples?|drafts?|\.planning)\/|\bexamples?(?:\b[^/]*)?\.md$/i;
const RECORD_OF_THE_PAST =
  /(?:^|\/)(?:change|history|release|migrat|upgrad|journal|memory\b)[^/]*$|[-_](?:log|archive|report)\.md$|\d{4}-\d\d-\d\d|(?:^|(?<!skills)\/)(?:changelogs?|memory|tests?|plans|adrs?|decisions)\/|(?<!skills)\/(?:evals?|fixtures?|plans|tests?)\//i;

/** A changelog, a migration guide or a recorded run keeps old names on purpose. */
export const tellsThePast = (file: string): boolean => RECORD_OF_THE_PAST.test(file);

const PARTS = "(?:skill|(?:sub-?)?agent|command|plugin|hook|prompt)s?";
const MAKING = "(?:creat|build|writ|author|develop|design|generat|mak|craft|defin|meta)[a-z]*";
/** The name of a skill that teaches how to write skills and agents: `skill-builder`, `writing-commands`. */
const TEACHES_AUTHORING = new RegExp(
  `(?:^|[/_-])(?:${PARTS}[-_]${MAKING}|${MAKING}[-_](?:an?[-_])?${PARTS})(?:$|[/_.-])`,
);

/** The place shows how something is written. `isDefinition` is false for a skill's other files. */
export function isManual(
  file: string,
  isDefinition: boolean,
  { isFenced, section }: Pick<Usage, "isFenced" | "section">,
): boolean {
  if (!isDefinition && (SAMPLE_FILE.test(file) || tellsThePast(file))) return true;
  // A plugin's name says little of each skill in it.
  const ownPath = file.slice(Math.max(0, file.search(/\b(?:skills|commands|agents)\//)));
  return TEACHES_AUTHORING.test(ownPath) && (!isDefinition || isFenced || section === "example");
}

/** The same file shows a sample definition of that name. */
export const isSampleName = ({ text }: Document, name: string): boolean =>
  text.includes(`\nname: ${name}\ndescription:`);

/** Forms to fill in, whose prose speaks to whoever reads the result. */
const isStationery = (path: string): boolean => /\/(?:templates|assets)\//.test(path);

/** A skill's page that its steps do not go through. */
export const isBackground = (file: string): boolean => /\/references?\//.test(file) || isStationery(file);

/** A few words that trail off stand for a prompt. */
const STUB = /^[^\n]{1,60}(?:\.{3}|…)$/;

/** A launch that shows how launches are written, or that belongs to a file to be generated. */
export function isSampleLaunch({ file, host, launches }: Site): boolean {
  if (launches.every(({ briefs: [prompt] }) => prompt?.form === "string" && STUB.test(prompt.text))) return true;
  if (!host || file === host.file || !isWithin(folderOf(host.file), file)) return false;
  const page = file.slice(folderOf(host.file).length);
  return SAMPLE_FILE.test(page) || isStationery(page);
}

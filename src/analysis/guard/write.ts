import { listOf } from "../../model/wording.ts";
import { readGuard } from "./index.ts";

/** In a configured wording, becomes " other than the x skill", or nothing if the brief asks for no skill. */
const PLACEHOLDER = "{except}";
const DEFAULT_WORDING = `Do not load or follow any skill${PLACEHOLDER}, even if one seems to match this task.`;

const plainNames = (names: readonly string[]): string[] => [
  ...new Set(names.map((name) => name.replace(/^[/$@]+/, ""))),
];

const theSkills = (names: readonly string[]): string =>
  `the ${listOf(names)} ${names.length === 1 ? "skill" : "skills"}`;

/** A ban on some skills only, at least one, for a brief that may want others. It closes the matches that it names. */
export function writeBan(banned: readonly string[]): string {
  const names = plainNames(banned);
  return `Do not load or follow ${theSkills(names)}, even if ${names.length === 1 ? "it" : "one"} seems to match this task.`;
}

/** The guard to add to a brief, on one line. It keeps the `allowed` skills usable and names no other. */
export function writeGuard(allowed: readonly string[], wording: string = DEFAULT_WORDING): string {
  const line = wording.trim().replace(/\s+/g, " ").replaceAll(` ${PLACEHOLDER}`, PLACEHOLDER);
  const names = plainNames(allowed);
  if (names.length === 0) return line.replaceAll(PLACEHOLDER, "");
  const skills = theSkills(names);
  if (line.includes(PLACEHOLDER)) return line.replaceAll(PLACEHOLDER, () => ` other than ${skills}`);
  return `${line}${/[.!]$/.test(line) ? "" : "."} As an exception, you may use ${skills}.`;
}

/** Whether a configured wording reads as a full guard, with and without skills to allow. */
export const isFullWording = (wording: string): boolean =>
  [[], ["some-skill"]].every((allowed) => readGuard(writeGuard(allowed, wording)).level === "full");

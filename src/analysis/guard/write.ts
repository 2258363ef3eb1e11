import { listOf } from "../../model/wording.ts";
import { tokenise } from "../../text/tokens.ts";
import { readGuard } from "./index.ts";
import { DEFAULT_GUARD } from "./rows.ts";
import { spelledOut, tongueOf } from "./words.ts";

/** In a configured wording, becomes " other than the x skill", or nothing if the brief asks for no skill. */
const PLACEHOLDER = "{except}";
const DEFAULT_WORDING = DEFAULT_GUARD.replace(",", `${PLACEHOLDER},`);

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
  const { language } = tongueOf(spelledOut(tokenise(line.replaceAll(PLACEHOLDER, " "))));
  const { except, permit } = language ?? { except: " other than %", permit: "As an exception, you may use %." };
  const filled = (form: string): string => form.replace("%", () => (language ? names.join(", ") : theSkills(names)));
  if (line.includes(PLACEHOLDER)) return line.replaceAll(PLACEHOLDER, () => filled(except));
  return `${line}${/[.!。！]$/.test(line) ? "" : "."} ${filled(permit)}`;
}

/** Whether a configured wording reads as a full guard, with and without skills to allow. */
export const isFullWording = (wording: string): boolean =>
  [[], ["some-skill"]].every((allowed) => readGuard(writeGuard(allowed, wording)).level === "full");

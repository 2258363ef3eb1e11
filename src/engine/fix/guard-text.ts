import { readGuard } from "../../analysis/guard/index.ts";
import { writeGuard } from "../../analysis/guard/write.ts";
import { isPlainWord } from "../../analysis/references/names.ts";
import { scanNames } from "../../analysis/references/scan.ts";
import { NAME, type Spelling } from "../../analysis/references/spellings.ts";
import { intentAt } from "../../analysis/references/usage.ts";
import { bareName, type Definition, type Skill } from "../../model/definition.ts";
import { lazy } from "../../model/lazy.ts";
import type { JudgedLaunch } from "../../model/verdict.ts";

type Reader = Pick<JudgedLaunch, "verdict" | "worker"> & { readonly host?: Definition | undefined };

/** As in "the handler-specific skill". */
const ADJECTIVE = /-(?:specific|level|based|related)$/;
/** A brief that opens with `/tools:explore`, or a line that says just "Activate skill x-y". */
const ownLineCommand = lazy(
  () => new RegExp(String.raw`^\s*/(${NAME})(?!\S)|(?:^|\n)(?:[Aa]ctivate|[Ll]oad|[Uu]se) skill (${NAME})(?!\S)`, "g"),
);

/** The guard for a brief, which leaves each worker that reads it the skills that it is meant to use. */
export function guardFor(readers: readonly Reader[], wording?: string, allow: readonly string[] = []): string {
  return writeGuard([...readers.flatMap(intendedSkills), ...allow].sort(), wording);
}

export function intendedSkills({ verdict, worker, host }: Reader): string[] {
  const { text, mentions, handoff } = verdict;
  // To allow a host because its file is named would invite the very recursion that a guard is for.
  const asked = mentions.filter(
    ({ intent, form, skill }) => intent === "asks" && !((handoff || skill === host) && form.startsWith("skill-")),
  );
  const bundled = verdict.matches.filter((match) => match.bundled && match.intended);
  const loadable = asked.map(({ skill }) => skill).filter((skill) => worker.sight(skill).loadable);
  const installed = [...loadable, ...bundled, ...worker.preloaded].map(({ name }) => name);
  // A skill that a plugin or the harness supplies is no mention, yet the brief would contradict a guard that bans it.
  const known = new Set([...installed, ...mentions.map(({ written }) => written)].map(bareName));
  const elsewhere = scanNames({ text }, (name) => !known.has(bareName(name))).filter((name) => isAskedFor(text, name));
  const commands = Array.from(text.matchAll(ownLineCommand()), (found) => found[1] ?? found[2] ?? "").filter(
    (name) => !isPlainWord(name) && !installed.some((own) => bareName(own) === bareName(name)),
  );
  return [...installed, ...elsewhere.map(({ name }) => name), ...commands];
}

/** Its brief would take back a guard that stood first. One that stood last could stop it doing as it is told. */
export const wantsAnySkill = ({ verdict }: Reader): boolean =>
  readGuard(`${writeGuard([])}\n\n${verdict.text}`).level !== "full";

/** Such a worker may need any skill that its brief names at all, its host apart. */
export function skillsNamedTo({ verdict: { text, mentions }, host }: Reader, skills: readonly Skill[]): string[] {
  const banned = new Set(mentions.flatMap(({ intent, skill }) => (intent === "bans" ? skill : [])));
  const words = new Set(text.split(/[^\w-]+/));
  const isNamed = (skill: Skill): boolean =>
    isPlainWord(skill.name) ? mentions.some((mention) => mention.skill === skill) : words.has(skill.name);
  return skills
    .filter((skill) => skill.kind === "skill" && skill !== host && !banned.has(skill) && isNamed(skill))
    .map(({ name }) => name);
}

function isAskedFor(text: string, spelling: Spelling): boolean {
  const { name, form, noun } = spelling;
  if (name === "skill" || ADJECTIVE.test(name)) return false;
  if (form === "call") return intentAt(text, spelling) !== "bans";
  const isMarked = form === "slash" || form === "dollar";
  const isSkill = isMarked ? !isPlainWord(name) : noun === "skill" && (form === "code" || !isPlainWord(name));
  return isSkill && intentAt(text, spelling) === "asks";
}

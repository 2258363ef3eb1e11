import {
  bareName,
  baseName,
  code,
  folderOf,
  type MissingTarget,
  memo,
  nearestName,
  type Problem,
  type Project,
  type Rule,
  resolvePath,
  uniqueBy,
} from "../../src/engine/rule-api.ts";
import { suggestionFor } from "./suggest.ts";

type Reference = ReturnType<Project["danglingReferences"]>[number];

function renamed(reference: Reference, to: string): Problem {
  const { file, line, endLine, column = 1, start, end, kind, name, certainty } = reference;
  return {
    file,
    line,
    endLine,
    column,
    key: `${kind} ${name}`,
    subjects: [name, to],
    message: `The ${kind} ${code(name)} was renamed to ${code(to)}`,
    ...(certainty === "sure"
      ? {
          help: `Write ${code(to)}; \`briefcheck --fix\` does it for you.`,
          fix: { title: `Write ${code(to)}`, edits: [{ file, start, end, text: to }] },
        }
      : { help: `Write ${code(to)} if these words mean the ${kind}.`, severity: "warning" }),
  };
}

/** The next step for a missing name, if the project shows what was meant. */
function adviceOn({ workspace }: Project, kind: Reference["kind"], name: string): string | undefined {
  const { skills, agents, markdownFiles } = workspace;
  const [own, others] = kind === "agent" ? [agents, skills] : [skills, agents];
  if (others.some(({ aliases }) => aliases.includes(name))) {
    return kind === "agent"
      ? "That is a skill: launch a worker and ask for the skill in its brief."
      : "That is an agent: launch it as a worker.";
  }
  const lowerCase = `/${bareName(name)}/skill.md`;
  const misnamed = markdownFiles.find((path) => path.endsWith(lowerCase));
  if (misnamed) return `Rename ${code(misnamed)} to \`SKILL.md\`: on Linux the case matters.`;
  const suggestion = suggestionFor(name, own);
  return suggestion && `Did you mean ${code(suggestion)}?`;
}

function missingName(reference: Reference, advice: string | undefined): Problem {
  const { file, line, endLine, column = 1, kind, name, certainty, wasRemoved } = reference;
  const isSure = certainty === "sure" || (certainty === "if-ours" && advice !== undefined);
  const remedy = wasRemoved ? `Restore the ${kind}` : isSure ? `Add the ${kind}` : "Make sure that it is installed";
  return {
    file,
    line,
    endLine,
    column,
    severity: isSure ? "error" : "warning",
    key: `${kind} ${name}`,
    subjects: [name],
    message: wasRemoved
      ? `The ${kind} ${code(name)} was removed from this project`
      : `No ${kind} in this project is named ${code(name)}`,
    help: advice ?? `${remedy}, or remove the reference.`,
  };
}

function missingTemplate(
  { workspace }: Project,
  { file, line, endLine, column = 1, name }: Omit<MissingTarget, "kind">,
  isNeeded = true,
): Problem {
  const wanted = baseName(name);
  const namesakes = workspace.markdownFiles.filter((path) => baseName(path) === wanted);
  const place = namesakes.find((path) => path.endsWith(`/${name}`)) ?? namesakes[0];
  const written = folderOf(name.replace(/^[$<][^/]*\//, ""));
  const folders = [file, folderOf(file), folderOf(folderOf(file))].map((base) => resolvePath(folderOf(base), written));
  const neighbours = workspace.markdownFiles.filter((path) => path !== file && folders.includes(folderOf(path)));
  const stemOf = (path: string): string => baseName(path).replace(/\.md$/i, "");
  const misspelt = nearestName(stemOf(name), neighbours.map(stemOf));
  const near = neighbours.find((path) => stemOf(path) === misspelt);
  let help = "Add the file, or write the brief in place.";
  if (near) help = `Did you mean ${code(near)}?`;
  if (place) help = `Correct the path, or move the file: it is at ${code(place)}.`;
  // The text may send its reader to another skill for the file, or give no folder and leave the search to it.
  const skillFile = place?.endsWith(`/${name}`) ? `${place.slice(0, -name.length)}SKILL.md` : undefined;
  const mayBeFound = skillFile !== undefined && (name === wanted || workspace.definedIn(skillFile) !== undefined);
  const isSure = isNeeded && !mayBeFound && !/^(?:~|\$(?!\{CLAUDE_)|\/)/.test(name);
  return {
    file,
    line,
    endLine,
    column,
    severity: isSure ? "error" : "warning",
    key: `template ${wanted}`,
    message: mayBeFound
      ? `The template ${code(name)} is in another folder, so the parent may make up a brief`
      : `The template ${code(name)} does not exist, so the parent will make up a brief`,
    help,
  };
}

export const danglingReference: Rule = {
  id: "dangling-reference",
  summary: "a skill, agent or template that does not exist",
  severity: "error",
  *check(project) {
    const missing: Problem[] = [];
    const advice = memo((kind: Reference["kind"]) => memo((name: string) => adviceOn(project, kind, name)));
    for (const reference of project.danglingReferences()) {
      if (project.isLeftOut(reference.name)) continue;
      if (reference.renamedTo) yield renamed(reference, reference.renamedTo);
      else if (reference.kind === "template")
        missing.push(missingTemplate(project, reference, reference.certainty === "sure"));
      else missing.push(missingName(reference, advice(reference.kind)(reference.name)));
    }
    for (const target of project.sites().flatMap((site) => site.missing ?? [])) {
      if (target.kind === "template" && !project.isLeftOut(target.name)) missing.push(missingTemplate(project, target));
    }
    // A missing name is one thing to mend in a file, however often it is used.
    missing.sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
    yield* uniqueBy(missing, ({ file, key }) => `${key} ${file}`);
  },
};

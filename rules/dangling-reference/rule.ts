import {
  bareName,
  baseName,
  code,
  compareSeverity,
  folderOf,
  memo,
  type Problem,
  type Project,
  type Rule,
  resolvePath,
  SEVERITIES,
  type Severity,
  uniqueBy,
} from "../../src/engine/rule-api.ts";
import { closestName, createSuggester } from "./suggest.ts";

type Reference = ReturnType<Project["danglingReferences"]>[number];
type Complaint = Omit<Problem, "file" | "line" | "endLine">;

/** An error needs both: that something depends on the name, and that it is the project's to supply. */
const severityOf = ({ isNeeded, owner }: Pick<Reference, "isNeeded" | "owner">): Severity =>
  owner === "others" ? "note" : (SEVERITIES[Number(isNeeded) + Number(owner === "project")] as Severity);

function renamed(reference: Reference, to: string): Complaint {
  const { kind, name, successor, fix } = reference;
  const isPath = kind === "path" || kind === "link";
  return {
    severity: fix?.doubt && !isPath ? "warning" : severityOf(reference),
    key: `${kind} ${name}`,
    subjects: [name, to],
    message: isPath
      ? `The ${kind} ${code(name)} leads nowhere since the rename to ${code(successor ?? to)}`
      : `The ${kind} ${code(name)} ${fix?.doubt?.includes("resembles") ? "is gone, and may have been" : "was"} renamed to ${code(to)}`,
    help: `${fix?.title}.`,
    fix,
    cause: `renamed ${successor} ${fix?.doubt ?? ""}`,
  };
}

/** Gives the next step for a missing name of one kind, if the project shows what was meant. */
function createAdviser({ workspace }: Project, kind: Reference["kind"]): (name: string) => string | undefined {
  const { skills, agents } = workspace;
  const [own, others] = kind === "agent" ? [agents, skills] : [skills, agents];
  const ofOtherKind = new Set(others.flatMap(({ aliases }) => aliases));
  const suggestionFor = createSuggester(own, workspace.results);
  return memo((name) => {
    if (ofOtherKind.has(name)) {
      return kind === "agent"
        ? "That is a skill: launch a worker and ask for the skill in its brief."
        : "That is an agent: launch it as a worker.";
    }
    const misnamed = workspace.misnamed.find((path) => baseName(folderOf(path)) === bareName(name));
    if (misnamed) return `Rename ${code(misnamed)} to \`SKILL.md\`: on Linux the case matters.`;
    const suggestion = suggestionFor(name);
    return suggestion && `Did you mean ${code(suggestion)}?`;
  });
}

function missingName(reference: Reference, advice: string | undefined): Complaint {
  const { kind, name, wasRemoved, isLookedUp, isNeeded } = reference;
  // A close name shows whose it is. In prose the reader may well take that name, so nothing fails for sure.
  const isOwn =
    advice !== undefined && reference.owner === "unknown" && (!isNeeded || (isLookedUp && !name.includes(":")));
  const owner = isOwn ? "project" : reference.owner;
  const remedy = wasRemoved
    ? `Remove the reference, or restore the ${kind}.`
    : owner === "project"
      ? `Add the ${kind}, or remove the reference.`
      : `Add the ${kind}, or list it under \`installedElsewhere\` in briefcheck.json.`;
  return {
    severity: severityOf({ isNeeded, owner }),
    key: `${kind} ${name}`,
    subjects: [name],
    message: wasRemoved
      ? `The ${kind} ${code(name)} was removed from this project`
      : `No ${kind} in this project is named ${code(name)}`,
    help: advice ?? remedy,
    cause: `${kind} ${name}`,
  };
}

function missingTemplate(
  { workspace }: Project,
  { file, name, isNeeded }: Pick<Reference, "file" | "name" | "isNeeded">,
): Complaint {
  const wanted = baseName(name);
  const namesakes = workspace.markdownFiles.filter((path) => baseName(path) === wanted);
  const place = namesakes.find((path) => path.endsWith(`/${name}`)) ?? namesakes[0];
  const written = folderOf(name.replace(/^[$<][^/]*\//, ""));
  const folders = [file, folderOf(file), folderOf(folderOf(file))].map((base) => resolvePath(folderOf(base), written));
  const neighbours = workspace.markdownFiles.filter((path) => path !== file && folders.includes(folderOf(path)));
  const stemOf = (path: string): string => baseName(path).replace(/\.md$/i, "");
  const misspelt = closestName(stemOf(name), neighbours.map(stemOf));
  const near = neighbours.find((path) => stemOf(path) === misspelt);
  let help = "Add the file, or write the brief in place.";
  if (near) help = `Did you mean ${code(near)}?`;
  if (place) help = `Correct the path, or move the file: it is at ${code(place)}.`;
  // The text may send its reader to another skill for the file, or give no folder and leave the search to it.
  const skillFile = place?.endsWith(`/${name}`) ? `${place.slice(0, -name.length)}SKILL.md` : undefined;
  // Or it has given the folder in full before, and now shortens it.
  const isShortened =
    skillFile !== undefined &&
    name !== wanted &&
    workspace.document(file)?.text.includes(`${baseName(folderOf(skillFile))}/${folderOf(name)}/`) === true;
  const mayBeFound =
    isShortened || (skillFile !== undefined && (name === wanted || workspace.definedIn(skillFile) !== undefined));
  const isOutside = /^(?:~|\$(?!\{CLAUDE_)|\/)/.test(name);
  return {
    severity: severityOf({
      isNeeded: isNeeded && !isShortened,
      owner: mayBeFound || isOutside ? "unknown" : "project",
    }),
    key: `template ${wanted}`,
    message: mayBeFound
      ? `The template ${code(name)} is in another folder, so the parent may make up a brief`
      : `The template ${code(name)} does not exist, so the parent will make up a brief`,
    help,
    cause: `template ${name}`,
  };
}

const brokenPath = (reference: Reference): Complaint => ({
  severity: severityOf(reference),
  key: `${reference.kind} ${reference.name}`,
  message: `The ${reference.kind} ${code(reference.name)} leads nowhere, so nothing is loaded from it`,
  help: `Correct it, or remove the ${reference.kind === "link" ? "link" : "entry"}.`,
});

export const danglingReference: Rule = {
  id: "dangling-reference",
  summary: "a skill, agent or template that does not exist",
  severity: "error",
  *check(project) {
    const advice = memo((kind: Reference["kind"]) => createAdviser(project, kind));
    function complaintOf(reference: Reference): Complaint {
      const { kind, name, renamedTo } = reference;
      if (renamedTo) return renamed(reference, renamedTo);
      if (kind === "path" || kind === "link") return brokenPath(reference);
      return kind === "template" ? missingTemplate(project, reference) : missingName(reference, advice(kind)(name));
    }
    const templates = project
      .sites()
      .flatMap((site) => site.missing ?? [])
      .flatMap((target): Reference[] =>
        target.kind === "template" ? [{ ...target, isNeeded: true, owner: "project" }] : [],
      );
    const problems = [...project.danglingReferences(), ...templates]
      .filter(({ name }) => !project.isLeftOut(name))
      .map((reference): Problem => {
        const { file, line, endLine, column = 1 } = reference;
        return { file, line, endLine, column, ...complaintOf(reference) };
      })
      .sort((a, b) => compareSeverity(b.severity ?? "error", a.severity ?? "error"));
    // Each use of an old name has its own fix. A missing name is one thing to mend in a file, however often it is used.
    yield* uniqueBy(problems, (problem) => (problem.fix ? problem : `${problem.key} ${problem.file}`));
  },
};

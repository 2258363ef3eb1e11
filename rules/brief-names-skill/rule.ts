import {
  code,
  type JudgedLaunch,
  type JudgedSite,
  listOf,
  type Mention,
  type Problem,
  type Project,
  type Rule,
  type Span,
  uniqueBy,
  type Worker,
} from "../../src/engine/rule-api.ts";

const EXPANDED_FORMS: Partial<Record<Mention["form"], Worker["expands"]>> = { dollar: "$name", "skill-file": "@path" };

/** Where a mention is in its file. A brief's text differs from its source, so the spelling is counted, not measured. */
function placeOf(
  { workspace }: Project,
  { briefs, verdict }: JudgedLaunch,
  { start, written }: Mention,
): Span | undefined {
  let offset = 0;
  for (const brief of briefs) {
    offset = verdict.text.indexOf(brief.text, offset);
    const document = workspace.document(brief.file);
    if (document && start < offset + brief.text.length) {
      const earlier = verdict.text.slice(offset, start).split(written).length;
      const at = brief.start + document.text.slice(brief.start, brief.end).split(written, earlier).join(written).length;
      return at < brief.end ? document.spanOf({ start: at, end: at + written.length }) : brief;
    }
    offset += brief.text.length;
  }
  return undefined;
}

type Complaint = Pick<Problem, "message" | "help">;

/** Some harnesses paste in a skill's whole text on seeing a mark, whatever the sentence says. */
function expansion(
  { scopes }: Project,
  site: JudgedSite,
  launch: JudgedLaunch,
  mention: Mention,
): Complaint | undefined {
  const mark = launch.verdict.text.charAt(mention.start - 1);
  const spelling = EXPANDED_FORMS[mention.form];
  // Only the message that starts a worker is expanded: not its definition, and not a fork's body.
  const isInPrompt = launch.briefs.some(
    ({ file, form, text }) =>
      !form.endsWith("-body") && file !== launch.worker.definition?.file && text.includes(mark + mention.written),
  );
  if (spelling?.[0] !== mark || !isInPrompt) return undefined;
  const workers = scopes.workersAt(site, launch.agent);
  // Which delegation tool Codex offers depends on each user's model, so the one that expands is assumed.
  const expander = workers.find(({ expands, harness }) => (harness === "codex" ? "$name" : expands) === spelling);
  if (!expander) return undefined;
  const context = mention.intent === "bans" ? "even in a ban" : "although the brief does not ask for it";
  return {
    message: `${code(mark + mention.written)} can make ${scopes.titleOf(expander.harness)} load that skill into the worker, ${context}`,
    help: `Drop the ${code(mark)}.`,
  };
}

const SIGILS: Partial<Record<Mention["form"], string>> = { slash: "/", dollar: "$" };
const isPath = ({ form }: Mention): boolean => form === "skill-file" || form === "skill-folder";

/** Whether the worker could take a mention for an order, and carry it out. */
function couldLoad(site: JudgedSite, { worker, verdict }: JudgedLaunch, mention: Mention): boolean {
  const { skill, form, intent } = mention;
  if (intent !== "cites" || !(isPath(mention) || SIGILS[form])) return false;
  // The host's own files are the worker's material, and a fork holds the host's text already.
  if (skill === site.host && (isPath(mention) || site.kind === "fork")) return false;
  return verdict.guard.level !== "full" && worker.canLoadSkills && worker.sight(skill).loadable;
}

/**
 * A prompt sends the worker to the code of a skill, and it may load the skill to learn how that is used.
 * A command that is only named is mostly context, and a skill's page is mostly meant to be read.
 */
const invitesLoad = ({ briefs }: JudgedLaunch, { form, written, isSample }: Mention): boolean =>
  form === "skill-folder" &&
  !isSample &&
  /\.(?!md$)\w+$/.test(written) &&
  briefs.some((brief) => !/-body$|^template$|^prose$/.test(brief.form) && brief.text.includes(written));

function citation(mentions: readonly Mention[]): Complaint {
  const spelt = mentions.map((mention) =>
    isPath(mention) ? `a file of ${code(mention.skill.name)}` : code(SIGILS[mention.form] + mention.written),
  );
  return {
    message: `The brief mentions ${listOf(spelt, 3)}, so the worker may load a skill that it was not asked to use`,
    help: `Add a guard to the brief, or ${mentions.some(isPath) ? "move the file out of that skill's folder" : "leave out the name"}.`,
  };
}

function* problemsOf(project: Project, site: JudgedSite, launch: JudgedLaunch): Iterable<Problem> {
  const { mentions } = launch.verdict;
  const asked = mentions.filter(({ intent }) => intent === "asks").map(({ skill }) => skill);
  const wanted = new Set([...launch.worker.assigned, ...asked]);
  const problem = (about: readonly Mention[], complaint: Complaint): Problem => {
    const { file, line, endLine, column = 1 } = (about[0] && placeOf(project, launch, about[0])) ?? site;
    const subjects = about.map(({ skill }) => skill.name);
    return { file, line, endLine, column, ...complaint, key: subjects.toSorted().join(" "), subjects, site };
  };

  const cited: Mention[] = [];
  for (const mention of mentions.filter(({ skill }) => !wanted.has(skill))) {
    const complaint = expansion(project, site, launch, mention);
    if (complaint) yield problem([mention], complaint);
    else if (couldLoad(site, launch, mention)) cited.push(mention);
  }
  // One guard mends them all, so a brief gets one finding.
  const distinct = uniqueBy(cited, ({ skill }) => skill);
  const severity = cited.some((mention) => invitesLoad(launch, mention)) ? "warning" : "note";
  if (distinct.length > 0) yield { ...problem(distinct, citation(distinct)), severity };
}

export const briefNamesSkill: Rule = {
  id: "brief-names-skill",
  summary: "a brief that mentions a skill without asking for it",
  severity: "warning",
  check: (project) =>
    uniqueBy(
      project.sites().flatMap((site) => site.launches.flatMap((launch) => [...problemsOf(project, site, launch)])),
      ({ file, key }) => `${key} ${file}`,
    ),
};

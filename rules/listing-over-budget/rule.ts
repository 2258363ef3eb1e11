import {
  code,
  groupBy,
  type HarnessId,
  listOf,
  type Problem,
  type Project,
  type Rule,
  type Skill,
} from "../../src/engine/rule-api.ts";

const SHOWN = 5;

const figure = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");

function* problemsOn(harness: HarnessId, { workspace, scopes }: Project): Iterable<Problem> {
  const own = workspace.skills.filter(({ origin }) => origin === "project");
  const users = workspace.skills.filter(({ origin }) => origin !== "project");
  for (const [set, skills] of groupBy(own, (skill) => scopes.setOf(skill, harness))) {
    const overflow = set && scopes.overflowOf(harness, set.startsWith("project") ? [...users, ...skills] : skills);
    const [first] = skills as [Skill];
    const dropped = overflow ? overflow.dropped.filter(({ origin }) => origin === "project") : [];
    if (!overflow || dropped.length === 0 || !scopes.evidentFor(first).includes(harness)) continue;
    const { budget, characters } = overflow;
    const names = listOf(
      dropped.map(({ name }) => code(name)),
      SHOWN,
    );
    const whose = set.startsWith("plugin") ? `the plugin ${code(first.plugin?.name ?? "")} alone` : "these skills";
    yield {
      ...first.document.spanOfKey("description"),
      severity: set.startsWith("collection") ? "note" : "warning",
      message: `With ${whose}, the listing takes ${figure(characters)} characters of the ${figure(budget.characters)} that ${scopes.titleOf(harness)} has ${budget.source}, so ${names} will be listed without a description`,
      help: `Cut the descriptions by ${figure(characters - budget.characters)} characters, or ${budget.howToRaise(characters)}. A skill with \`disable-model-invocation: true\` takes no room.`,
      key: harness,
      subjects: dropped.map(({ name }) => name),
    };
  }
}

export const listingOverBudget: Rule = {
  id: "listing-over-budget",
  summary: "so many descriptions that the harness drops some",
  severity: "warning",
  *check(project) {
    for (const harness of project.scopes.evidentFor()) yield* problemsOn(harness, project);
  },
};

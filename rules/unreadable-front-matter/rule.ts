import {
  type Agent,
  baseName,
  code,
  type Definition,
  type FrontMatterFault,
  listOf,
  looseLineOf,
  type Problem,
  type Project,
  type Rule,
} from "../../src/engine/rule-api.ts";
import { isWrittenForVsCode } from "../unreachable-skill/vs-code.ts";

const HELP: Readonly<Record<FrontMatterFault, string>> = {
  syntax: "Quote the value, or indent it under `key: |`; until then every key in the block is lost.",
  unclosed: "Close the block with a line that holds only `---`.",
  "not-first-line": "Remove everything before the opening `---`; until then every key is lost.",
  "not-a-map": "Write the block as `key: value` lines.",
  "not-yaml": "Open the block with a plain `---` and write it as YAML.",
  "too-large": "Move the long content into the body.",
  "unquoted-value": "Put the value in quotes; readers that follow YAML strictly drop the whole block.",
  "duplicate-key": "Keep one of the two; readers that follow YAML strictly drop the whole block.",
  "cut-at-hash": "Put the value in quotes.",
};

/** In a harness's folder but not among its definitions, as the data of a script is. */
const isStowed = ({ file, placements }: Definition): boolean =>
  /(?:^|\/)\.[a-z]+\/(?!.*\b(?:skill|agent|command)s?\/)/.test(file) &&
  placements.every(({ harnesses, plugin }) => harnesses.length === 0 && !plugin);

function* problemsOf(definition: Definition, { scopes }: Project): Iterable<Problem> {
  const { file, document } = definition;
  const { problem } = document.frontMatter;
  if (definition.kind === "skill" && document.head === "" && document.text.trim() === "") {
    const help = "Give it a name, a description and its steps, or delete it.";
    yield { file, line: 1, endLine: 1, severity: "warning", key: "empty", message: "The skill's file is empty", help };
  }
  // The fields of an agent in the settings do not come from its prompt's file.
  if (!problem || definition.entry) return;
  const { fault, line, column, cause, recovered } = problem;
  const readers = scopes.evidentFor(definition);
  const dropping = readers.filter((harness) => scopes.rejectsYaml(definition, harness));
  // `argument-hint: [a] [b]` is how Claude Code's own docs spell it.
  const isCustomary = fault === "unquoted-value" && looseLineOf(definition, problem).startsWith("argument-hint:");
  const isSalvaged = readers.length > 0 && readers.every((harness) => scopes.readsBrokenYaml(definition, harness));
  const isLost = recovered
    ? dropping.length > 0 && dropping.length === readers.length && !isWrittenForVsCode(definition)
    : !isSalvaged;
  const effect = dropping.length > 0 ? `, so ${listOf(dropping.map(scopes.titleOf))} will not load it` : "";
  yield {
    file,
    line,
    endLine: line,
    column,
    severity: isLost && !isStowed(definition) ? "error" : isCustomary && dropping.length === 0 ? "note" : "warning",
    key: fault,
    message: `Front matter: ${cause}${effect}`,
    help: isSalvaged
      ? `Mend the YAML; ${listOf(readers.map(scopes.titleOf))} can read it, but other harnesses lose every key.`
      : HELP[fault],
  };
}

/** Valid YAML that the harnesses of the file refuse. A file with no keys is taken for notes kept beside the agents. */
function* refused(agent: Agent, { scopes }: Project): Iterable<Problem> {
  const { file, fields, document, origin } = agent;
  if (origin !== "project" || Object.keys(fields).length === 0) return;
  if (fields.kind === "remote" || "disable" in fields || (!file.endsWith(".toml") && document.frontMatter.problem))
    return;
  // A plugin's manifest promises its agents to that harness, whichever others load them.
  const promised = agent.plugin ? scopes.harnessesOfPlugin(agent.plugin) : [];
  const expected = promised.length > 0 ? promised : scopes.workerOf(agent) ? [] : scopes.evidentFor(agent);
  const readers = expected.filter((harness) => scopes.refusalOf(agent, harness));
  const reason = readers[0] && scopes.refusalOf(agent, readers[0]);
  if (reason === undefined || (promised.length === 0 && readers.length < expected.length)) return;
  yield {
    file,
    line: 1,
    endLine: 1,
    severity: promised.length > 0 && readers.length === promised.length ? "error" : "warning",
    key: "refused",
    message: `${listOf(readers.map(scopes.titleOf))} will not load the agent ${code(agent.name)}: ${reason}`,
    help: "Mend that, or move the file out of the agents folder.",
  };
}

export const unreadableFrontMatter: Rule = {
  id: "unreadable-front-matter",
  summary: "a file or its front matter that is dropped or cut short",
  severity: "error",
  *check(project) {
    const { workspace, siteFinder } = project;
    for (const definition of [...workspace.skills, ...workspace.agents]) yield* problemsOf(definition, project);
    for (const agent of workspace.agents) yield* refused(agent, project);
    for (const file of workspace.misnamed) {
      const message = `No harness loads ${code(baseName(file))} on Linux, where the case of a name matters`;
      yield { file, line: 1, endLine: 1, key: "case", message, help: "Rename it to `SKILL.md`, with `git mv`." };
    }
    for (const { reason, ...place } of siteFinder.skipped()) {
      const help = "Flatten it, so that the sites past this point are found.";
      // Pages that link to one another soon make a long chain, and nothing is wrong with them.
      const severity = reason.includes("links") ? "warning" : "error";
      yield { ...place, severity, key: "limit", message: `Not checked from here on: ${reason}`, help };
    }
    for (const [file, reason] of workspace.unreadable) {
      const help = "Mend the file, or add it to `exclude` in briefcheck.json.";
      // No harness drops a skill for one of its other pages.
      const isPage = file.endsWith(".md") && !/(?:^|\/)(?:SKILL\.md$|(?:agent|command)s?\/)|\.agent\.md$/.test(file);
      yield {
        file,
        line: 1,
        endLine: 1,
        severity: isPage ? "warning" : "error",
        key: "file",
        message: `Not checked: ${reason}`,
        help,
      };
    }
  },
};

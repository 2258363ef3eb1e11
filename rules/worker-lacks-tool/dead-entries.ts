import {
  type Agent,
  code,
  type DeadEntry,
  type Edit,
  escapeRegExp,
  groupBy,
  listOf,
  matchesOf,
  type Problem,
  type Project,
  signOfPlainInstall,
} from "../../src/engine/rule-api.ts";

const SHOWN = 3;

/** A server's tool is renamed in the body too. A plain word such as `bash` is renamed in `tools` alone. */
function editsFor({ document, file }: Agent, { written, meant = written }: DeadEntry): Edit[] {
  const { line, endLine } = document.spanOfKey("tools");
  const [from, to] = [document.offsetOfLine(line), document.offsetOfLine(endLine + 1)];
  const isServers = written.startsWith("mcp__");
  const [was, now] = [written, meant].map((name) => (isServers ? name.split("__", 2).join("__") : name)) as [
    string,
    string,
  ];
  return matchesOf(new RegExp(`(?<![\\w-])${escapeRegExp(was)}(?=__|[^\\w-]|$)`, "g"), document.text)
    .filter(({ index }) => isServers || (index >= from && index < to))
    .map(({ index }) => ({ file, start: index, end: index + was.length, text: now }));
}

/** One problem for each cause. */
export function* deadEntryProblems(
  agent: Agent,
  entries: readonly DeadEntry[],
  { workspace }: Project,
): Iterable<Problem> {
  for (const [reason, group] of groupBy(entries, (entry) => entry.reason)) {
    const written = listOf(
      group.map((entry) => code(entry.written)),
      SHOWN,
    );
    const meant = [...new Set(group.flatMap((entry) => (entry.meant ? code(entry.meant) : [])))];
    const title = `Write ${listOf(meant, SHOWN)}`;
    const isOfServer = group[0]?.written.startsWith("mcp__") === true;
    const doubt = agent.plugin && isOfServer ? signOfPlainInstall(agent.plugin, workspace) : undefined;
    const isCertain = group.every(({ isRespelling }) => isRespelling);
    const { key = "tools" } = group[0] ?? {};
    yield {
      ...agent.document.spanOfKey(key),
      severity: isCertain && !doubt ? "error" : "warning",
      message: `${written} in the ${code(key)} of ${code(agent.name)} ${group.length > 1 ? "grant" : "grants"} nothing: ${reason}`,
      help: group[0]?.help ?? `${title}.`,
      key: `entry ${group[0]?.written}`,
      subjects: [agent.name],
      ...(isCertain && { fix: { title, doubt, edits: group.flatMap((entry) => editsFor(agent, entry)) } }),
    };
  }
}

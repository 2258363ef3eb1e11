import type { Survey } from "../analysis/scope/survey.ts";
import { groupBy } from "../model/collections.ts";
import type { AgentScope } from "../model/scope.ts";
import { plural } from "../model/wording.ts";
import { padEnd, widthOf, wrap } from "./layout.ts";
import { labelled, nameLines, toText, yesOrNo } from "./scope-layout.ts";
import { oneLine, type Style } from "./text.ts";

const POOLS = ["skills", "rules", "subagents"] as const;
const HEADINGS = ["inherit", "skills", "rules", "subagents", "loads", "delegates"];
const CELLS_WIDTH = HEADINGS.join("  ").length + 2;
/** In a longer table, agents of one scope share a row. */
const MOST_ROWS = 30;
const LEAST_FOLDED = 3;
const NAMES_SHOWN = 6;

interface Row {
  readonly agents: readonly string[];
  readonly scope: AgentScope;
}

const cellsOf = (scope: AgentScope): string[] => [
  yesOrNo(scope.inherit) + (scope.declared ? "" : "*"),
  ...POOLS.map((pool) => (scope[pool].length > 0 ? String(scope[pool].length) : "-")),
  yesOrNo(scope.canLoadSkills),
  yesOrNo(scope.canDelegate),
];

export function scopeTable({ snapshot, title, preloadsLostBy }: Survey, { colors, width }: Style, all = false): string {
  const most = all ? Number.POSITIVE_INFINITY : NAMES_SHOWN;
  const each = [...snapshot.agents].map(([name, scope]): Row => ({ agents: [name], scope }));
  const widest = (pool: (typeof POOLS)[number]): readonly string[] =>
    each.reduce<readonly string[]>((names, { scope }) => (scope[pool].length > names.length ? scope[pool] : names), []);
  const pools = POOLS.map((pool) => ({ pool, names: widest(pool) }));
  const list = (label: string, names: readonly string[]): string[] =>
    labelled(label, nameLines(names, width - label.length, most)).map(colors.dim);

  /** The lists that the counts and the closing lines do not give away. */
  const details = (scope: AgentScope): string[] => [
    ...pools.flatMap(({ pool, names }) => {
      const own = scope[pool];
      if (
        own === names ||
        own.length === 0 ||
        own.every((name, index) => name === names[index] && own.length === names.length)
      )
        return [];
      const has = new Set(own);
      const lacking = names.filter((name) => !has.has(name));
      const isNearlyAll = lacking.length < own.length && lacking.length + own.length === names.length;
      return isNearlyAll ? list(`  ${pool}: all but `, lacking) : list(`  ${pool}: `, own);
    }),
    ...list("  preloaded: ", scope.preloaded),
  ];
  const sameness = ({ scope }: Row): string => [...cellsOf(scope), ...details(scope)].join("\n");
  const rows = all || each.length <= MOST_ROWS ? each : fold(each, sameness);

  const labelOf = ({ agents }: Row): string =>
    agents.length > 1 ? plural(agents.length, "agent") : oneLine(agents[0] ?? "");
  const longest = rows.reduce((cells, row) => Math.max(cells, widthOf(labelOf(row))), "agent".length);
  const nameWidth = Math.max(1, Math.min(longest, width - CELLS_WIDTH));
  const line = (label: string, cells: readonly string[]): string =>
    [padEnd(label, nameWidth), ...cells.map((cell, index) => padEnd(cell, HEADINGS[index]?.length ?? 0))].join("  ");

  function rowLines(row: Row): string[] {
    const label = labelOf(row);
    const cells = cellsOf(row.scope);
    const head = widthOf(label) > nameWidth ? [...wrap(label, width), line("", cells)] : [line(label, cells)];
    return [...head, ...(row.agents.length > 1 ? list("  ", row.agents) : []), ...details(row.scope)];
  }

  const hints = [
    ...(each.some(({ scope }) => !scope.declared) ? ["* By the harness's default, which an upgrade can change."] : []),
    ...(preloadsLostBy && each.some(({ scope }) => scope.preloaded.length > 0)
      ? [`A ${preloadsLostBy} gets no preloads; see --as ${preloadsLostBy}.`]
      : []),
    `Use --agent NAME for the reasons${rows.length < each.length ? ", and --all for a row each" : ""}.`,
  ];
  return toText([
    colors.bold(`What each worker starts with on ${title}`),
    "",
    colors.dim(line("agent", HEADINGS)),
    ...rows.flatMap(rowLines),
    "",
    ...pools.flatMap(({ pool, names }) => list(padEnd(`${pool}:`, 11), names)),
    ...list(padEnd("bundled:", 11), snapshot.bundledSkills),
    "",
    ...hints.flatMap((hint) => wrap(hint, width)),
  ]);
}

/** The largest groups first, then the agents that stand out. */
function fold(rows: readonly Row[], sameness: (row: Row) => string): Row[] {
  return [...groupBy(rows, sameness).values()]
    .flatMap((alike) =>
      alike.length < LEAST_FOLDED ? alike : [{ ...(alike[0] as Row), agents: alike.flatMap(({ agents }) => agents) }],
    )
    .sort((a, b) => b.agents.length - a.agents.length);
}

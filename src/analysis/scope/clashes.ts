import { groupBy } from "../../model/collections.ts";
import type { Definition } from "../../model/definition.ts";
import { HARNESS_IDS, type HarnessId } from "../../model/harness.ts";
import { baseName, folderOf } from "../../model/paths.ts";
import type { NameClash } from "../../model/scope.ts";
import type { HarnessView } from "./harness-view.ts";
import { agentKey, type Names } from "./names.ts";
import { type Placed, rootOf } from "./placing.ts";
import { byRank } from "./roster.ts";

type Found = Placed<Definition>;

/** Where a source file lies, taking `skills`, `commands` and `agents` side by side as one place. */
function shelfOf({ definition, file }: Pick<Found, "definition" | "file">): string {
  const folder = folderOf(baseName(file) === "SKILL.md" ? folderOf(file) : file);
  return baseName(folder) === `${definition.kind}s` ? folderOf(folder) : folder;
}

/** A source folder may be a copy for another harness, or one choice in a catalogue, so it clashes only with its neighbours. */
function loadTogether(a: Found, b: Found): boolean {
  if (a.definition === b.definition) return false;
  if (a.via === "source" || b.via === "source") return a.via === b.via && shelfOf(a) === shelfOf(b);
  return a.condition === b.condition;
}

/** The names that two things answer to on one harness. */
export function findClashes(
  view: HarnessView,
  names: Names,
  usedWith: (definition: Definition) => readonly HarnessId[],
): NameClash[] {
  const { adapter, menu, roster } = view;
  const clashes: NameClash[] = [];
  const isOurs = (found: Found): boolean =>
    found.origin === "project" && usedWith(found.definition).includes(adapter.id);
  /** It is there for another harness, which does not read its namesake. */
  const servesAnother = (found: Found, namesake: Found): boolean =>
    found.origin === "project" &&
    namesake.origin === "project" &&
    usedWith(found.definition).some((id) => found.harnesses.includes(id) && !namesake.harnesses.includes(id));
  const add = (
    name: string,
    { definition, file }: Found,
    other: NameClash["other"],
    winner: NameClash["winner"],
    isPort = false,
  ): void => {
    const namedByPath =
      definition.kind === "skill" ? adapter.namesSkillsByFolder === true : definition.kind === "command";
    clashes.push({ harness: adapter.id, name, namedByPath, definition, file, other, winner, isPort });
  };

  function amongFiles(name: string, ranked: readonly Found[], outcome: typeof adapter.namesakes): void {
    for (const [index, loser] of ranked.entries()) {
      const first = ranked.find((other, at) => at < index && loadTogether(other, loser));
      if (!first) continue;
      const isPort =
        first.definition.kind === loser.definition.kind && (servesAnother(loser, first) || servesAnother(first, loser));
      if (isPort && outcome === "first wins") continue;
      const [own, other] = isOurs(loser) ? [loser, first] : [first, loser];
      const winner =
        outcome !== "first wins" ? outcome : first.rank === loser.rank ? "unknown" : own === first ? "this" : "other";
      if (isOurs(own)) add(name, own, { kind: other.definition.kind, file: other.file }, winner, isPort);
    }
  }

  const commands = new Set(adapter.builtInCommands);
  const bundled = new Set(adapter.bundledSkills.map(({ name }) => name));
  const occasional = new Set(adapter.alsoShips?.skills);
  for (const [name, skills] of names.skills()) {
    if (skills.length === 1 && !commands.has(name) && !bundled.has(name) && !occasional.has(name)) continue;
    // A workflow that a command hides still runs by its name, and that is often how the command starts it.
    const loaded = menu
      .named(name)
      .flatMap(({ found, listing }) => (listing.dropped || found.isWorkflow ? [] : [found]));
    amongFiles(name, loaded, adapter.namesakes);
    for (const found of loaded) {
      if (commands.has(name) && isOurs(found)) add(name, found, { kind: "built-in command" }, "this");
      else if (bundled.has(name) && isOurs(found))
        add(name, found, { kind: "bundled skill" }, adapter.namesakes === "both listed" ? "both listed" : "this");
      else if (occasional.has(name) && isOurs(found)) add(name, found, { kind: "bundled skill" }, "depends");
    }
    // A plugin's skill is listed with its prefix, and is also offered to people under its bare name.
    for (const found of commands.has(name) ? skills.flatMap(view.placesOf) : []) {
      if (found.plugin && found.definition.kind === "skill" && isOurs(found))
        add(name, found, { kind: "built-in command" }, "depends");
    }
  }
  const workers = new Set(adapter.builtInWorkers.map(agentKey));
  const contested = [...names.agents()].flatMap(([key, agents]) =>
    agents.length > 1 || workers.has(key) ? agents : [],
  );
  for (const [name, types] of groupBy(byRank([...new Set(contested)].flatMap(roster.typesOf)), (type) => type.name)) {
    const files = types.flatMap(({ agent }) => agent ?? []);
    amongFiles(name, files, "first wins");
    const [first] = files;
    if (first && adapter.builtInWorkers.includes(name) && isOurs(first))
      add(name, first, { kind: "built-in worker" }, "this");
  }
  return clashes;
}

/** A source folder that is named after a harness holds a variant for it, which is installed instead of the others. */
function variantOf({ placements: [placement] }: Definition): string {
  if (!placement) return "";
  const folder = placement.harnesses.length === 0 ? folderOf(folderOf(placement.file)) : "";
  return `${HARNESS_IDS.filter((id) => folder.includes(id))} ${rootOf(placement)}`;
}

/** One name on different texts within a project or plugin, where none of its harnesses is known to choose between them. */
export function findNamesakes(
  names: Names,
  known: readonly NameClash[],
  usedWith: (definition: Definition) => readonly [HarnessId, ...HarnessId[]],
): NameClash[] {
  const reported = new Set(known.flatMap(({ file, other }) => (other.file ? [file, other.file] : [])));
  const isReported = ({ placements }: Definition): boolean => placements.some(({ file }) => reported.has(file));
  const clashes: NameClash[] = [];
  for (const [name, skills] of names.skills()) {
    if (skills.length === 1) continue;
    const own = skills.filter((skill) => skill.name === name && skill.kind === "skill" && skill.origin === "project");
    for (const group of groupBy(own, variantOf).values()) {
      const [first, definition] = group;
      if (!first || !definition || group.some(isReported)) continue;
      const { file } = definition;
      const other = { kind: first.kind, file: first.file };
      const isPort = shelfOf({ definition, file }) !== shelfOf({ definition: first, file: first.file });
      const [harness] = usedWith(definition);
      clashes.push({ harness, name, namedByPath: false, definition, file, other, winner: "depends", isPort });
    }
  }
  return clashes;
}

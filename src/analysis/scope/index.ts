import { ADAPTERS } from "../../harness/index.ts";
import { versionCaveat } from "../../harness/version.ts";
import { uniqueBy } from "../../model/collections.ts";
import type { Agent, Definition, Plugin, Skill } from "../../model/definition.ts";
import type { WorkerLimits } from "../../model/equipment.ts";
import { HARNESS_IDS, type HarnessId } from "../../model/harness.ts";
import { lazy, memo } from "../../model/lazy.ts";
import type { IgnoredSetting, LaunchWay, NameClash } from "../../model/scope.ts";
import type { Session, Site } from "../../model/site.ts";
import type { Worker } from "../../model/worker.ts";
import type { Workspace } from "../../model/workspace.ts";
import { type Overflow, setOf } from "./budget.ts";
import { findClashes, findNamesakes } from "./clashes.ts";
import { createEvidence, type Harnesses, harnessesFrom } from "./evidence.ts";
import { type HarnessView, openHarness, readsBrokenYamlOf, rejectsYamlOf } from "./harness-view.ts";
import { launchWords } from "./launch-words.ts";
import { agentKey, looseName, namesIn } from "./names.ts";
import { hasManifest, isPluginsAgent } from "./placing.ts";
import type { RosterEntry } from "./roster.ts";
import { createWorker } from "./worker.ts";

export interface ScopeOptions {
  /** Judge everything on this harness. */
  readonly harness?: HarnessId | undefined;
  /** The version of that harness, or of the project's likeliest one. */
  readonly harnessVersion?: string | undefined;
  /** The size of the skill listing in characters, in place of the harness's own. */
  readonly listingBudget?: number | undefined;
}

export interface WorkerRequest {
  /** The type as written; null for the harness's default worker. */
  readonly agent: string | null;
  readonly host?: Definition | undefined;
  /** Set when the launch itself names a harness. */
  readonly harness?: HarnessId | undefined;
  readonly fork?: boolean;
  /** The launch is a command line, which runs the harness's main agent. */
  readonly cli?: boolean;
  /** The words that order the launch, which may carry arguments that change its scope. */
  readonly directive?: string;
  readonly as?: LaunchWay | undefined;
  readonly session?: Session | undefined;
}

export interface Scopes {
  /** The worker on each harness that could run the launch, the likeliest first. Never empty. */
  workersFor(request: WorkerRequest): readonly Worker[];
  /** The same, for one type that a site launches. */
  workersAt(site: Site, agent: string | null): readonly Worker[];
  /** The worker that an agent's file makes on the likeliest harness that loads it. */
  workerOf(agent: Agent): Worker | undefined;
  /** Whether some harness ships a skill, command or worker of this name. */
  isBuiltIn(kind: "skill" | "agent", name: string): boolean;
  /** The harnesses that a definition, or else the project, is used with. */
  harnessesOf(definition?: Definition): Harnesses;
  /** The harnesses that load a plugin's agents, by the manifests that it has. */
  harnessesOfPlugin(plugin: Plugin): readonly HarnessId[];
  /** Those firm enough to report a fault on: the ones with a sign, or any where the project shows no sign at all. */
  evidentFor(definition?: Definition): readonly HarnessId[];
  ignoredSettings(definition: Definition, harness: HarnessId): readonly IgnoredSetting[];
  /** Every skill and command that answers to a name. */
  skillsNamed(name: string): readonly Skill[];
  /** The skills that no worker of a harness can load. */
  unloadable(harness: HarnessId): readonly Skill[];
  /** Whether a harness drops a definition for front matter that lenient readers accept. */
  rejectsYaml(definition: Definition, harness: HarnessId): boolean;
  /** Whether a harness still lists a skill whose YAML the other lenient readers give up on. */
  readsBrokenYaml(definition: Definition, harness: HarnessId): boolean;
  /** Why a harness does not load an agent from its own folder, or from a plugin that has its manifest, as a clause. */
  refusalOf(agent: Agent, harness: HarnessId): string | undefined;
  /** The instruction files that a harness reads at its start. */
  ruleFilesOf(harness: HarnessId): readonly string[];
  limitsOf(harness: HarnessId): WorkerLimits;
  /** Why a harness starts no worker at all, as a clause. */
  whyNoWorker(harness: HarnessId): string | undefined;
  /** Names the skills that are installed together with this one. */
  setOf(skill: Skill, harness: HarnessId): string | undefined;
  /** What a harness leaves out of a listing of these skills, if they do not fit. */
  overflowOf(harness: HarnessId, skills: readonly Skill[]): Overflow | undefined;
  /** What is assumed of the version asked for, if the facts do not cover it. */
  readonly caveat: string | undefined;
  nameClashes(): readonly NameClash[];
  /** "Claude Code" for "claude-code". */
  titleOf(harness: HarnessId): string;
}

const bare = (name: string): RosterEntry => ({ name, agent: undefined });

const FORKING_HARNESS: HarnessId = "claude-code";

/** @throws UserError for a version that is not one. */
export function createScopes(workspace: Workspace, options: ScopeOptions, sites: () => readonly Site[]): Scopes {
  const { harnessVersion, listingBudget } = options;
  // The evidence decides whose version is given, so it goes by each harness's likeliest.
  const likeliest = memo((harness: HarnessId) => openHarness(workspace, { harness, listingBudget }));
  const evidence = createEvidence(workspace, (harness, definition) => loads(likeliest(harness), definition));
  const forced = options.harness && harnessesFrom([options.harness]);
  const harnessesOf = (definition?: Definition): Harnesses =>
    forced ?? (definition ? evidence.of(definition) : evidence.ofProject());

  function evidentFor(definition?: Definition): readonly HarnessId[] {
    const { signed, all } = harnessesOf(definition);
    return signed.length > 0 || harnessesOf().signed.length > 0 ? signed : all;
  }

  const versioned = harnessVersion === undefined ? undefined : harnessesOf().all[0];
  const viewOf = memo((harness: HarnessId) =>
    harness === versioned ? openHarness(workspace, { harness, harnessVersion, listingBudget }) : likeliest(harness),
  );
  const caveat = versioned && versionCaveat(viewOf(versioned).adapter, viewOf(versioned).version);

  function candidatesFor({ host, harness, fork, cli }: WorkerRequest): Harnesses {
    if (harness && (cli || !forced)) return harnessesFrom([harness]);
    const found = harnessesOf(host);
    return fork && found.all.includes(FORKING_HARNESS) ? harnessesFrom([FORKING_HARNESS]) : found;
  }

  const launchedNames = lazy(
    () =>
      new Set(
        sites().flatMap(({ host, launches }) =>
          // An agent's own page may show its callers how to start it.
          launches.flatMap(({ agent }) => (agent === null || host?.aliases.includes(agent) ? [] : agentKey(agent))),
        ),
      ),
  );
  const isLaunched = ({ aliases }: Agent): boolean => aliases.some((alias) => launchedNames().has(agentKey(alias)));

  function workersOnEach(request: WorkerRequest): Worker[] {
    const { agent, host, session, fork = false } = request;
    const isHostLaunched = host?.kind === "agent" ? () => isLaunched(host) : undefined;
    const occasion = { host, isHostLaunched, fork, directive: request.directive, as: request.as, session };
    const { all, signed } = candidatesFor(request);
    const typeOn = (view: HarnessView, name: string): RosterEntry | undefined => view.roster.find(name, host, fork);
    const known = all.flatMap((harness) => {
      const type = agent === null ? undefined : session?.definesAgent ? bare(agent) : typeOn(viewOf(harness), agent);
      return type ? [{ harness, type }] : [];
    });
    if (known.length > 0) {
      // A type that only some harnesses have shows which of them the launch is written for.
      const meant = known.filter(({ harness }) => signed.includes(harness));
      return (meant.length > 0 ? meant : known).map(({ harness, type }) =>
        createWorker(viewOf(harness), type, occasion),
      );
    }
    return all.map((harness) => {
      const view = viewOf(harness);
      const usual = (request.as === "workflow" && view.adapter.workflowWorker) || view.adapter.builtInWorkers[0];
      if (request.cli) return createWorker(view, bare("main agent"), { main: true, session });
      if (agent === null || fork)
        return createWorker(view, view.roster.find(usual, host, true) ?? bare(usual), occasion);
      return createWorker(view, bare(agent), occasion, true);
    });
  }

  function workersFor(request: WorkerRequest): Worker[] {
    const workers = workersOnEach(request);
    const started = workers.filter(({ neverStarts }) => !neverStarts);
    return started.length > 0 ? started : workers;
  }

  function workersAt(site: Site, agent: string | null): Worker[] {
    const { host, harness, kind, as, session } = site;
    const directive = launchWords(site, workspace);
    return workersFor({ agent, host, harness, directive, as, session, fork: kind === "fork", cli: kind === "cli" });
  }

  const workerOf = memo((agent: Agent): Worker | undefined => {
    const view = viewOf(harnessesOf(agent).all[0]);
    const [type] = view.roster.typesOf(agent);
    return type && !type.poolOnly ? createWorker(view, type, {}) : undefined;
  });

  const builtIns = lazy(() => {
    const adapters = HARNESS_IDS.map((id) => ADAPTERS[id]).filter(
      ({ id, needsSign }) => !needsSign || harnessesOf().signed.includes(id),
    );
    const skills = adapters.flatMap((each) => [
      ...each.bundledSkills.map(({ name }) => name),
      ...each.builtInCommands,
      ...(each.alsoShips?.skills ?? []),
    ]);
    const agents = adapters.flatMap((each) => [...each.builtInWorkers, ...(each.alsoShips?.agents ?? [])]);
    return { skill: new Set(skills), agent: new Set(agents.map(looseName)) };
  });

  return {
    workersFor,
    workersAt,
    setOf,
    workerOf,
    harnessesOf,
    evidentFor,
    harnessesOfPlugin: memo((plugin: Plugin) =>
      (forced?.all ?? HARNESS_IDS).filter((id) => hasManifest(plugin, ADAPTERS[id], workspace.files)),
    ),
    isBuiltIn: (kind, name) => builtIns()[kind].has(kind === "agent" ? looseName(name) : name),
    ignoredSettings: (definition, harness) => viewOf(harness).install.ignoredSettings(definition),
    skillsNamed: (name) => namesIn(workspace).skills().get(name) ?? [],
    unloadable: (harness) => workspace.skills.filter((skill) => !viewOf(harness).menu.entryOf(skill)?.listing.loadable),
    readsBrokenYaml: (definition, harness) => readsBrokenYamlOf(viewOf(harness).adapter, definition),
    rejectsYaml: (definition, harness) => rejectsYamlOf(viewOf(harness).adapter, definition),
    refusalOf(agent, harness) {
      const { adapter, install, placesOf } = viewOf(harness);
      const found = placesOf(agent).find(
        (place) => !place.insideSkill && (place.via === "folder" || isPluginsAgent(place, adapter, workspace.files)),
      );
      const registration = found && install.register(found);
      return registration && "refused" in registration ? registration.refused : undefined;
    },
    ruleFilesOf: (harness) =>
      viewOf(harness)
        .install.ruleFiles()
        .map(({ name }) => name),
    whyNoWorker: (harness) => viewOf(harness).install.startsNoWorker,
    limitsOf: (harness) => viewOf(harness).install.limits ?? {},
    overflowOf: (harness, skills) => viewOf(harness).rationing.overflowOf(skills),
    caveat,
    titleOf: (harness) => ADAPTERS[harness].title,
    nameClashes() {
      const names = namesIn(workspace);
      const usedWith = (definition: Definition): Harnesses["all"] => harnessesOf(definition).all;
      const clashes = uniqueBy(
        evidentFor().flatMap((harness) => findClashes(viewOf(harness), names, usedWith)),
        ({ file, other }) => [file, other.file ?? other.kind].sort().join("\n"),
      );
      return [...clashes, ...findNamesakes(names, clashes, usedWith)];
    },
  };
}

function loads(view: HarnessView, definition: Definition): boolean {
  if (definition.kind === "agent") return view.roster.typesOf(definition).length > 0;
  return view.placesOf(definition).some((found) => found.groups.length === 0 || !view.install.list(found).dropped);
}

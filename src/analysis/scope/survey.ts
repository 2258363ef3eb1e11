import type { Grant } from "../../harness/adapter.ts";
import { versionCaveat } from "../../harness/version.ts";
import { compareText, uniqueBy } from "../../model/collections.ts";
import { UnreadableFile, UserError } from "../../model/errors.ts";
import { lazy } from "../../model/lazy.ts";
import { LIMITS } from "../../model/limits.ts";
import type { AgentScope, ExplainedScope, LaunchWay, Reasoned, Snapshot } from "../../model/scope.ts";
import type { Workspace } from "../../model/workspace.ts";
import { openHarness, type ViewOptions } from "./harness-view.ts";
import type { MenuEntry } from "./menu.ts";
import { namesIn } from "./names.ts";
import { problemsOf } from "./problems.ts";
import type { RosterEntry } from "./roster.ts";
import { bundledFor, isShown, type Preload, preloadsOf, sightOf } from "./worker.ts";

/** What every worker of one harness is shown when it starts. */
export interface Survey {
  readonly snapshot: Snapshot;
  /** The harness's name for people, with its version. */
  readonly title: string;
  /** What a reader must know first, such as that the facts do not cover the version. */
  readonly caveats: readonly string[];
  /** Set if agents can also be started in a way that gives them no preloads. */
  readonly preloadsLostBy: LaunchWay | undefined;
  /** Undefined if the snapshot has no such agent. */
  explain(agent: string): ExplainedScope | undefined;
}

/** What one worker's lists are made from, each sorted by name but the last. */
interface Parts {
  readonly skills: readonly MenuEntry[];
  readonly rules: readonly Reasoned[];
  readonly subagents: readonly RosterEntry[];
  readonly preloaded: readonly Preload[];
}

const byName = <T extends { readonly name: string }>(items: readonly T[]): T[] =>
  uniqueBy(items, ({ name }) => name).sort((a, b) => compareText(a.name, b.name));

const namesOf = (items: readonly { readonly name: string }[]): string[] => [...new Set(items.map(({ name }) => name))];

const withOwn = (sorted: string[], own: readonly Reasoned[] = []): string[] =>
  own.length > 0 ? [...new Set([...sorted, ...namesOf(own)])].sort(compareText) : sorted;

/** @throws UserError for a broken settings file, on which any answer would be a guess, or a version that is not one. */
export function surveyScopes(workspace: Workspace, options: ViewOptions): Survey {
  const view = openHarness(workspace, options, (file) => {
    const data = workspace.settings(file);
    const reason = workspace.unreadable.get(file);
    if (reason !== undefined) throw new UnreadableFile(file, reason);
    return data;
  });
  const { adapter, install, menu, roster, version } = view;
  if (options.as && !install.launchWays?.includes(options.as)) {
    throw new UserError(`--as ${options.as} does not apply to ${adapter.title}`);
  }
  const preloadsLostBy = !options.as && install.launchWays?.includes("teammate") ? "teammate" : undefined;
  const atStart = roster.all().filter(({ agent }) => !agent?.condition);
  const types = byName(atStart.filter(({ poolOnly }) => !poolOnly));
  const pool = byName([...atStart.filter(({ poolOnly }) => poolOnly), ...types]);
  const entries = [...namesIn(workspace).skills().keys()].sort(compareText).flatMap(menu.named);
  const listed = entries.filter(({ listing, condition }) => listing.listed !== "hidden" && !condition);
  if (types.length * (listed.length + pool.length) > LIMITS.scopeNames) {
    throw new UserError(
      `${types.length} agents and ${listed.length} skills pass the limit of ${LIMITS.scopeNames} names in one survey; name a smaller folder, or add some to \`exclude\` in briefcheck.json`,
    );
  }
  const wholeMenu = lazy(() => namesOf(listed.map(({ listing }) => listing)));
  const rules = lazy(() => byName(install.ruleFiles()));

  function partsOf(type: RosterEntry, grant: Grant): Parts {
    const offered = (grant.subagents ?? grant.canDelegate).value;
    return {
      skills: grant.exception ? listed.filter((entry) => isShown(grant, entry)) : grant.inherit.value ? listed : [],
      rules: grant.rules.value ? rules() : [],
      subagents: offered ? pool.filter((other) => grant.canStart?.(other) ?? true) : [],
      preloaded: preloadsOf(view, type, grant).filter(({ loadable }) => loadable),
    };
  }

  function scopeOf(type: RosterEntry): AgentScope {
    const grant = view.grant(type, {});
    const { skills, rules, subagents, preloaded } = partsOf(type, grant);
    return {
      inherit: grant.inherit.value,
      declared: grant.declared,
      canLoadSkills: grant.canLoadSkills.value,
      canDelegate: grant.canDelegate.value,
      skills: withOwn(
        skills.length === listed.length ? wholeMenu() : namesOf(skills.map(({ listing }) => listing)),
        grant.own?.skills,
      ),
      rules: withOwn(namesOf(rules), grant.own?.rules),
      subagents: withOwn(namesOf(subagents), grant.own?.subagents),
      preloaded: namesOf(preloaded.map(({ written }) => ({ name: written }))).sort(compareText),
    };
  }

  function explain(type: RosterEntry): ExplainedScope {
    const grant = view.grant(type, {});
    const { declared, inherit, canLoadSkills, canDelegate, own } = grant;
    const { skills, rules, subagents, preloaded } = partsOf(type, grant);
    const reasoned = (entry: MenuEntry): Reasoned => {
      const { listed, loadable, reason } = sightOf(view, type, grant, entry);
      const note = listed === "hidden" ? "" : !loadable ? "listed, but " : listed === "name-only" ? "name only; " : "";
      return { name: entry.listing.name, reason: `${note}${reason}` };
    };
    const shown = new Set(skills.map(({ found }) => found.definition));
    const missing = entries.filter(({ found }) => !shown.has(found.definition));
    const origin = ({ name, agent }: RosterEntry): string =>
      agent?.file ?? (adapter.builtInWorkers.includes(name) ? "built in" : "defined in the settings");
    return {
      name: type.name,
      origin: origin(type),
      declared,
      inherit,
      canLoadSkills,
      canDelegate,
      getsRules: grant.rules,
      skills: byName([...(own?.skills ?? []), ...skills.map(reasoned)]),
      rules: byName([...(own?.rules ?? []), ...rules]),
      subagents: byName([
        ...(own?.subagents ?? []),
        ...subagents.map((other) => ({ name: other.name, reason: origin(other) })),
      ]),
      preloaded: byName(
        preloaded.map(({ written, skill }) => ({
          name: written,
          reason: `\`skills\` names ${skill.file}${preloadsLostBy ? `; a ${preloadsLostBy} does not get it` : ""}`,
        })),
      ),
      bundledSkills: bundledFor(view, grant).map(({ name }) => name),
      notShown: inherit.value || skills.length > 0 ? missing.map(reasoned) : [],
    };
  }

  const main = view.grant({ name: "main agent", agent: undefined }, { main: true });
  return {
    title: [adapter.title, version, adapter.measured ? "" : "(by its docs)"].filter(Boolean).join(" "),
    caveats: [
      versionCaveat(adapter, version),
      install.startsNoWorker && `${adapter.title} starts no worker here: ${install.startsNoWorker}`,
    ].flatMap((caveat) => caveat || []),
    preloadsLostBy,
    snapshot: {
      harness: adapter.id,
      harnessVersion: version || undefined,
      agents: new Map(types.map((type) => [type.name, scopeOf(type)])),
      bundledSkills: bundledFor(view, main)
        .map(({ name }) => name)
        .sort(compareText),
      problems: problemsOf(view, workspace, types),
    },
    explain(name) {
      const type = types.find((each) => each.name === name);
      return type && explain(type);
    },
  };
}

import type { Adapter, Grant, Install, Occasion, ReadSettings, WorkerType } from "../../harness/adapter.ts";
import { dropped, no } from "../../harness/facts.ts";
import { ADAPTERS } from "../../harness/index.ts";
import { stringsOf } from "../../harness/values.ts";
import { adapterAt, resolveVersion } from "../../harness/version.ts";
import type { Definition, Placement, Skill } from "../../model/definition.ts";
import type { HarnessId } from "../../model/harness.ts";
import { memo } from "../../model/lazy.ts";
import { childOf, folderOf, resolvePath } from "../../model/paths.ts";
import type { LaunchWay } from "../../model/scope.ts";
import type { Workspace } from "../../model/workspace.ts";
import { createRationing, type Rationing } from "./budget.ts";
import { createMenu, type Menu, type MenuEntry } from "./menu.ts";
import { namesIn } from "./names.ts";
import { type Placed, place } from "./placing.ts";
import { createRoster, type Roster } from "./roster.ts";

export interface ViewOptions {
  readonly harness: HarnessId;
  readonly harnessVersion?: string | undefined;
  /** Whether an agent that declares nothing gets the menu, in place of the version's default. */
  readonly inheritDefault?: boolean | undefined;
  /** How every worker is started, where that is not the plain call. */
  readonly as?: LaunchWay | undefined;
  /** The size of the skill listing in characters, in place of the harness's own. */
  readonly listingBudget?: number | undefined;
  /** The project folder that the harness starts in; the root by default. */
  readonly start?: string | undefined;
  /** Source folders below this one count as installed; all of them by default, and none for false. */
  readonly sources?: string | false | undefined;
}

/** A workspace as one version of one harness reads it. Each part is worked out on first use. */
export interface HarnessView {
  readonly adapter: Adapter;
  readonly version: string;
  readonly install: Install;
  readonly menu: Menu;
  readonly roster: Roster;
  readonly rationing: Rationing;
  placesOf<T extends Definition>(definition: T): readonly Placed<T>[];
  grant(type: WorkerType, occasion: Occasion): Grant;
}

const pathTo = (folder: string): string[] => (folder ? [...pathTo(folderOf(folder)), folder] : [""]);

export function rejectsYamlOf(adapter: Adapter, definition: Definition): boolean {
  const { problem } = definition.document.frontMatter;
  return problem?.recovered === true && (adapter.rejectsLooseYaml?.(definition, problem) ?? false);
}

export function readsBrokenYamlOf(adapter: Adapter, definition: Definition): boolean {
  const { problem } = definition.document.frontMatter;
  if (definition.kind !== "skill" || problem?.fault !== "syntax") return false;
  return adapter.readsBrokenYaml?.(definition, problem) ?? false;
}

const LOOSE_YAML = "front matter that is not strictly valid YAML";

/** A manifest may list an agent's file wherever it lies. */
function isListed({ file, plugin }: Placement, { manifest }: Adapter, read: ReadSettings): boolean {
  if (!plugin || !manifest) return false;
  return stringsOf(read(childOf(plugin.folder, manifest))?.agents).some(
    (path) => resolvePath(plugin.folder, path) === file,
  );
}

const withCommonRefusals = (adapter: Adapter, read: ReadSettings, install: Install): Install => ({
  ...install,
  list(found) {
    const listing = install.list(found);
    if (!rejectsYamlOf(adapter, found.definition)) return listing;
    return dropped(listing.name, `${found.file} has ${LOOSE_YAML}`, `Mend the front matter of ${found.file}.`);
  },
  register(found) {
    if (found.insideSkill && !isListed(found, adapter, read)) return { refused: "it lies inside a skill's folder" };
    return rejectsYamlOf(adapter, found.definition) ? { refused: `it has ${LOOSE_YAML}` } : install.register(found);
  },
});

/** @throws UserError for a version that is not one. */
export function openHarness(
  workspace: Workspace,
  options: ViewOptions,
  settings: ReadSettings = workspace.settings,
): HarnessView {
  const { inheritDefault, sources = "" } = options;
  const anyVersion = ADAPTERS[options.harness];
  const isVersionStated = options.harnessVersion !== undefined;
  const version = resolveVersion(anyVersion, options.harnessVersion ?? anyVersion.versionIn?.(workspace));
  const adapter = adapterAt(anyVersion, version);
  const startPath = pathTo(options.start ?? "");
  const opened = adapter.open({ workspace, settings, version, isVersionStated, inheritDefault, startPath });
  const install = withCommonRefusals(adapter, settings, opened);
  const vantage = { startPath, sourcesIn: sources === false ? undefined : sources };
  const placesOf = <T extends Definition>(definition: T): Placed<T>[] => place(definition, adapter, vantage);
  const listingsOf = memo((skill: Skill): MenuEntry[] =>
    placesOf(skill).map((found) => {
      const listing = install.list(found);
      return { found, listing, condition: found.condition ?? listing.condition };
    }),
  );

  function grant(type: WorkerType, occasion: Occasion): Grant {
    const own = install.grant(type, options.as ? { ...occasion, as: options.as } : occasion);
    if (install.startsNoWorker) {
      const none = no(install.startsNoWorker);
      if (occasion.main) return { ...own, canDelegate: none };
      return {
        declared: true,
        inherit: none,
        canLoadSkills: none,
        canDelegate: none,
        rules: none,
        neverStarts: none.reason,
      };
    }
    if (inheritDefault === undefined || own.declared || !type.agent) return own;
    const value = inheritDefault && own.canLoadSkills.value;
    return value === own.inherit.value ? own : { ...own, inherit: { value, reason: "--inherit-default" } };
  }

  const menu = createMenu(adapter, namesIn(workspace), listingsOf);
  return {
    adapter,
    version,
    install,
    placesOf,
    grant,
    menu,
    rationing: createRationing({
      harness: adapter.id,
      install,
      menu,
      skills: workspace.skills,
      characters: options.listingBudget,
    }),
    roster: createRoster(adapter, install, workspace, placesOf),
  };
}

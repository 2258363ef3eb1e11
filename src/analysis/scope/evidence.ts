// Works out which harnesses a definition is used with.
import { ADAPTERS } from "../../harness/index.ts";
import { groupBy } from "../../model/collections.ts";
import type { Definition, Placement } from "../../model/definition.ts";
import { HARNESS_IDS, type HarnessId } from "../../model/harness.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { childOf } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import { rootOf } from "./placing.ts";

/** Both lists have the likeliest first. */
export interface Harnesses {
  /** The project shows a sign of each. */
  readonly signed: readonly HarnessId[];
  /** Those, then the ones that are only possible. Never empty. */
  readonly all: readonly [HarnessId, ...HarnessId[]];
}

export interface Evidence {
  of(definition: Definition): Harnesses;
  /** For a launch with no host. */
  ofProject(): Harnesses;
}

/** It shows the most of each skill, and its formats are the ones that others copy. */
const USUAL: HarnessId = "claude-code";
const SHAPES: readonly (readonly [string, HarnessId])[] = [
  [".agent.md", "copilot"],
  [".toml", "codex"],
];

const PORT_FOLDER = /(?:^|\/)(?:\.(?=[a-z]+-plugin\/)|(?=opencode\/(?:agent|command|skill)s?\/))([a-z]+)/;

/** The harness for which a folder such as `.codex-plugin` or `.config/opencode` holds a copy. */
function portOf(file: string): HarnessId | undefined {
  const name = PORT_FOLDER.exec(file)?.[1];
  return HARNESS_IDS.find((id) => id === name);
}

const signsIn = (definition: Definition): HarnessId[] =>
  HARNESS_IDS.filter((id) => ADAPTERS[id].isWrittenFor?.(definition));

export function harnessesFrom(signed: readonly HarnessId[], possible: readonly HarnessId[] = []): Harnesses {
  const [first = USUAL, ...rest] = new Set([...signed, ...possible]);
  return { signed: [...new Set(signed)], all: [first, ...rest] };
}

/** `accepts` says whether a harness would load the definition at all. */
export function createEvidence(
  { files, skills, agents }: Workspace,
  accepts: (harness: HarnessId, definition: Definition) => boolean,
): Evidence {
  const signsByFirstName = lazy(() =>
    groupBy(
      HARNESS_IDS.flatMap((id) => ADAPTERS[id].signs.map((sign) => ({ id, sign }))),
      ({ sign }) => sign.split("/")[0],
    ),
  );
  const signsAt = memo((folder: string): HarnessId[] => {
    const found = new Set<HarnessId>();
    for (const { name } of files.list(folder)) {
      for (const { id, sign } of signsByFirstName().get(name) ?? []) {
        if (sign === name || files.kind(childOf(folder, sign))) found.add(id);
      }
    }
    return HARNESS_IDS.filter((id) => found.has(id));
  });

  /** The harnesses of which there is a sign, and those that are only possible. */
  function ofPlacement(definition: Definition, placement: Placement): [HarnessId[], HarnessId[]] {
    const isAccepted = (id: HarnessId): boolean => accepts(id, definition);
    const { file, harnesses, plugin } = placement;
    if (harnesses.length === 0) {
      const shaped = portOf(file) ?? SHAPES.find(([ending]) => file.endsWith(ending))?.[1];
      if (shaped) return [[shaped], []];
      const manifests = plugin ? signsAt(plugin.folder) : [];
      if (manifests.length > 0) return [manifests.filter(isAccepted), []];
      return [[...signsAt(""), ...signsIn(definition)].filter(isAccepted), [USUAL]];
    }
    const signs = [...signsAt(rootOf(placement)), ...signsAt(""), ...signsIn(definition)];
    const readers = harnesses.filter((id) => (!ADAPTERS[id].needsSign || signs.includes(id)) && isAccepted(id));
    const signed = harnesses.length === 1 ? [...harnesses] : readers.filter((id) => signs.includes(id));
    if (signed.length > 0) return [signed, []];
    // A broken agent is still that of the harness whose sign its folder is.
    const owners = harnesses.filter((id) => signs.includes(id));
    if (definition.kind === "agent" && owners.length > 0) return [owners, []];
    const measured = readers.filter((id) => ADAPTERS[id].measured);
    return [[], measured.length > 0 ? measured : harnesses.filter((id) => !ADAPTERS[id].needsSign)];
  }

  const of = memo((definition: Definition): Harnesses => {
    if (definition.kind === "agent" && "inheritCustomizations" in definition.fields)
      return harnessesFrom(["antigravity"]);
    const found = definition.placements.map((placement) => ofPlacement(definition, placement));
    return harnessesFrom(
      found.flatMap(([signed]) => signed),
      found.flatMap(([, possible]) => possible),
    );
  });

  const ofProject = lazy((): Harnesses => {
    const own = [...skills, ...agents].filter(({ origin }) => origin === "project");
    // Files that lie alike are used alike, so one of each kind is asked.
    const alike = groupBy(own, (definition) =>
      [
        definition.kind,
        definition.plugin?.folder,
        signsIn(definition),
        ...definition.placements.map(({ file, harnesses }) => `${file.split("/").length} ${harnesses}`),
      ].join(),
    );
    const samples = [...alike.values()].sort((a, b) => b.length - a.length).map(([first]) => of(first as Definition));
    if (samples.length === 0) return harnessesFrom(signsAt(""));
    return harnessesFrom(
      samples.flatMap(({ signed }) => signed),
      samples.flatMap(({ all }) => all),
    );
  });

  return { of, ofProject };
}

// Follows the pointers in labels/pairs.jsonl and labels/triggers.jsonl into the clones.
import type { Part, Text } from "../../src/analysis/overlap/request.ts";
import { groupBy } from "../../src/model/collections.ts";
import type { Skill } from "../../src/model/definition.ts";
import type { Workspace } from "../../src/model/workspace.ts";
import { openClone, readLabels } from "../clones.ts";

type Offsets = readonly [number, number];

/**
 * "pooled" and "held-out" briefs were judged against the candidates of several scorers, "whole" and "fresh" ones against
 * every skill of their repository. Only the first of each is trained on.
 */
type Sample = "pooled" | "held-out" | "whole" | "fresh";

interface Pointer {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
  readonly range?: Offsets;
  readonly part: Part;
}

interface PairsRow {
  readonly repo: string;
  readonly sample: Sample;
  readonly language: string;
  readonly skills: readonly string[];
  /** `labels` has a letter for each skill: Would load, Might load, No, or "-" for not judged. */
  readonly briefs: readonly { readonly texts: Pointer[]; readonly host: string | null; readonly labels: string }[];
}

interface TriggersRow {
  readonly repo: string;
  readonly sample: Sample;
  readonly skill: string;
  readonly file: string;
  /** Each is a JSON string in that file. */
  readonly should: readonly Offsets[];
  readonly shouldNot: readonly Offsets[];
}

/** A text, and the chance that each skill is loaded for it: 1, a half or 0. */
export interface Labelled {
  readonly repo: string;
  readonly sample: Sample;
  readonly language: string;
  readonly workspace: Workspace;
  readonly texts: readonly Text[];
  readonly host: Skill | undefined;
  readonly chances: ReadonlyMap<Skill, number>;
}

const CHANCES: Readonly<Record<string, number>> = { W: 1, M: 0.5, N: 0 };

const textOf = (workspace: Workspace, file: string): string => workspace.files.read(file) ?? "";
const skillIn = ({ skills }: Workspace, file: string | null): Skill | undefined =>
  skills.find(({ placements }) => placements.some((placement) => placement.file === file));

function follow(workspace: Workspace, { file, line, endLine, range, part }: Pointer): Text {
  const all = textOf(workspace, file);
  const text = range
    ? all.slice(...range)
    : all
        .split("\n")
        .slice(line - 1, endLine)
        .join("\n");
  return { text: text.replaceAll("\\n", "\n").replace(/^[ \t]*> ?/gm, ""), part };
}

export const labelledBriefs = (clones: string): Labelled[] =>
  readLabels<PairsRow>("pairs.jsonl").flatMap(({ repo, sample, language, skills: files, briefs }) => {
    const workspace = openClone(clones, repo);
    if (!workspace) return [];
    const skills = files.map((file) => skillIn(workspace, file));
    return briefs.map(({ texts, host, labels }) => {
      const chances = new Map<Skill, number>();
      skills.forEach((skill, at) => {
        const chance = CHANCES[labels[at] as string];
        if (skill && chance !== undefined) chances.set(skill, chance);
      });
      const followed = texts.map((pointer) => follow(workspace, pointer));
      return { repo, sample, language, workspace, texts: followed, host: skillIn(workspace, host), chances };
    });
  });

/** The tests that skills' authors publish: requests that should load the skill, and near misses that should not. */
export function labelledTriggers(clones: string): Labelled[] {
  const byRepo = groupBy(readLabels<TriggersRow>("triggers.jsonl"), ({ repo }) => repo);
  return [...byRepo].flatMap(([repo, rows]) => {
    const workspace = openClone(clones, repo);
    return rows.flatMap(({ sample, file, should, shouldNot, skill: skillFile }) => {
      const skill = workspace && skillIn(workspace, skillFile);
      if (!workspace || !skill) return [];
      const all = textOf(workspace, file);
      return [...should, ...shouldNot].map((range, at): Labelled => {
        const texts: Text[] = [{ text: JSON.parse(all.slice(...range)) as string, part: "prompt" }];
        const chances = new Map([[skill, Number(at < should.length)]]);
        return { repo, sample, language: "en", workspace, texts, host: undefined, chances };
      });
    });
  });
}

import { createSiteFinder } from "../../src/analysis/sites/index.ts";
import type { Page } from "../../src/analysis/sites/page.ts";
import { groupBy } from "../../src/model/collections.ts";
import type { SiteKind } from "../../src/model/site.ts";
import { openClone, readLabels } from "../clones.ts";

interface LabelledFile {
  readonly repo: string;
  readonly commit: string;
  readonly file: string;
  /** Of the repository's prose, as "en" or "ja". */
  readonly language: string;
}

/** Line numbers. A line is a launch if it orders or writes out the start of a worker, as a step of the procedure. */
export interface LineLabels extends LabelledFile {
  readonly launch: readonly number[];
  readonly unsure: readonly number[];
  readonly no: readonly number[];
}

type Lines = readonly [first: number, last: number];

export interface SiteLabel {
  readonly lines: Lines;
  readonly kind: SiteKind;
  /** Where the worker's text stands; empty if nothing is written. */
  readonly briefs: readonly { readonly file: string; readonly lines: Lines }[];
  /** False for a retry, a restatement or the like, which counts neither for nor against. */
  readonly sure: boolean;
}

/** Every site of a file that was read whole. */
export interface SiteLabels extends LabelledFile {
  readonly sites: readonly SiteLabel[];
}

export const lineLabels = (): LineLabels[] => readLabels("lines.jsonl");
export const siteLabels = (): SiteLabels[] => readLabels("sites.jsonl");

export interface LabelledPage {
  readonly page: Page;
  readonly labels: LineLabels | SiteLabels;
}

export function* labelledPages(clones: string, isWanted: (repo: string) => boolean): Iterable<LabelledPage> {
  for (const [repo, files] of groupBy<LineLabels | SiteLabels, string>(
    [...lineLabels(), ...siteLabels()],
    (row) => row.repo,
  )) {
    const workspace = isWanted(repo) ? openClone(clones, repo) : undefined;
    const finder = workspace && createSiteFinder(workspace);
    for (const labels of files) {
      const page = finder?.pageOf(labels.file);
      if (page) yield { page, labels };
    }
  }
}

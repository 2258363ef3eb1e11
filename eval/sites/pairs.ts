import type { Site } from "../../src/model/site.ts";
import type { SiteLabel, SiteLabels } from "./labels.ts";

/** A site may start this many lines above its label, and lie this many lines off it. */
const [LEAD_IN, SLACK] = [10, 2];

type Found = Pick<Site, "line" | "endLine" | "kind">;

const isAt = ({ kind, lines: [first, last] }: SiteLabel, site: Found): boolean =>
  kind === "fork" || site.kind === "fork"
    ? kind === site.kind
    : site.line >= first - LEAD_IN && site.line <= last + SLACK && site.endLine >= first - SLACK;

/** Each sure label takes one site that no other has taken: by default the nearest. One at an unsure label is neither. */
export function pairUp<T extends Found>(
  { sites: labels }: SiteLabels,
  found: readonly T[],
  rank: (site: T) => number = () => 0,
): { pairs: { label: SiteLabel; site: T | undefined }[]; spurious: T[] } {
  const free = new Set(found);
  const pairs = labels
    .filter(({ sure }) => sure)
    .map((label) => {
      const [first, last] = label.lines;
      const orderOf = (site: T): number =>
        Math.abs(site.line - first) + (site.line <= last && site.endLine >= first ? 1000 * rank(site) : 0);
      const [site] = [...free].filter((other) => isAt(label, other)).sort((a, b) => orderOf(a) - orderOf(b));
      if (site) free.delete(site);
      return { label, site };
    });
  return { pairs, spurious: [...free].filter((site) => !labels.some((label) => !label.sure && isAt(label, site))) };
}

import type { Reported } from "../engine/result.ts";
import { groupBy } from "../model/collections.ts";
import { compareSeverity, RULE_IDS, type RuleId } from "../model/finding.ts";
import { compareRisk, type JudgedSite } from "../model/verdict.ts";

/** The findings of one site or of one cause, or one finding alone. */
export interface Group {
  readonly site: JudgedSite | undefined;
  /** The most pressing one, whose help is the next step. */
  readonly lead: Reported;
  readonly findings: readonly Reported[];
}

/** These are certain where an echo is only likely, and a guard does not mend them. */
const FIRST: readonly RuleId[] = ["skill-file-handoff", "delegation-cycle"];
const ORDER: readonly RuleId[] = [...FIRST, ...RULE_IDS];

const scoreOf = ({ echo }: Reported): number => echo?.match.score ?? 0;

const byWeight = (a: Reported, b: Reported): number =>
  compareSeverity(b.severity, a.severity) || ORDER.indexOf(a.rule) - ORDER.indexOf(b.rule) || scoreOf(b) - scoreOf(a);

function groupOf(findings: Reported[]): Group {
  const [lead] = findings.sort(byWeight) as [Reported];
  return { site: lead.site, lead, findings };
}

/** Sites are one item if they share an agent or a template, and it accounts for all that is said of them. */
const causeOfSite = ({ site, lead, findings }: Group): string | undefined =>
  site && lead.severity !== "note" && findings.every(({ cause }) => cause === lead.cause) ? lead.cause : undefined;

/** Most severe first, then riskiest, then by place. */
export function groupFindings(findings: readonly Reported[]): Group[] {
  const groups = groupBy(findings, (finding) =>
    finding.site
      ? `${finding.site.file}:${finding.site.line} ${finding.site.kind}`
      : finding.cause === undefined
        ? finding
        : `${finding.rule} ${finding.cause}`,
  );
  const own = [...groups.values()].map(groupOf);
  const byCause = groupBy(own, (group) => causeOfSite(group) ?? group);
  return [...byCause.values()]
    .flatMap((same) => (same.length > 1 ? [...groupBy(same, ({ lead }) => lead.help).values()] : [same]))
    .map((same) => groupOf(same.flatMap((group) => group.findings)))
    .sort(
      (a, b) =>
        compareSeverity(b.lead.severity, a.lead.severity) ||
        compareRisk(b.site?.risk ?? "low", a.site?.risk ?? "low") ||
        byWeight(a.lead, b.lead),
    );
}

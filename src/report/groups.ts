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

/** Most severe first, then riskiest, then by place. */
export function groupFindings(findings: readonly Reported[]): Group[] {
  const groups = groupBy(findings, (finding) =>
    finding.site
      ? `${finding.site.file}:${finding.site.line} ${finding.site.kind}`
      : finding.cause === undefined
        ? finding
        : `${finding.rule} ${finding.cause}`,
  );
  return [...groups.values()]
    .map((own): Group => {
      const [lead] = own.sort(byWeight) as [Reported];
      return { site: lead.site, lead, findings: own };
    })
    .sort(
      (a, b) =>
        compareSeverity(b.lead.severity, a.lead.severity) ||
        compareRisk(b.site?.risk ?? "low", a.site?.risk ?? "low") ||
        byWeight(a.lead, b.lead),
    );
}

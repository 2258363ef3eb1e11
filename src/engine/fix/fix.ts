import type { Edit, Finding } from "../../model/finding.ts";
import type { Span } from "../../model/span.ts";
import type { JudgedSite } from "../../model/verdict.ts";
import type { CheckResult } from "../result.ts";

/** The project once some edits are made, and the way from a place before them to the same place after. */
export interface Trial {
  readonly result: CheckResult;
  /** A test of whether a place now starts where `then` did. */
  standsFor(then: Span): (now: Span) => boolean;
  siteAfter(site: JudgedSite): JudgedSite | undefined;
  hasNewError(place: Span): boolean;
}

/** One mend, which is kept only if a second check shows that it helps. */
export interface Fix {
  readonly kind: "guard" | "edit";
  readonly place: Span;
  /** What it mends. Empty when a guard was asked for by site. */
  readonly findings: readonly Finding[];
  /** Ways to make it, best first. */
  readonly attempts: readonly (readonly Edit[])[];
  /** Why there are none, as a clause. */
  readonly obstacle?: string | undefined;
  helped(trial: Trial): boolean;
}

/** The fixes that findings bring with them, such as a renamed reference. */
export function editFixes(findings: readonly Finding[]): Fix[] {
  return findings
    .filter((finding) => finding.fix && !finding.fix.doubt)
    .map((finding) => ({
      kind: "edit",
      place: finding,
      findings: [finding],
      attempts: [finding.fix?.edits ?? []],
      helped: ({ result, standsFor }) =>
        !result.findings
          .filter(({ rule, key }) => rule === finding.rule && key === finding.key)
          .some(standsFor(finding)),
    }));
}

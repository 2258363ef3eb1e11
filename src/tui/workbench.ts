import { BASELINE_FILE, baselineText, readBaseline } from "../engine/baseline.ts";
import type { CheckerOptions } from "../engine/checker.ts";
import { type FixOptions, type FixPlan, planAcceptance } from "../engine/fix/index.ts";
import type { Identity } from "../engine/identity.ts";
import type { CheckResult, Reported } from "../engine/result.ts";
import type { Change } from "../model/change.ts";
import type { Relink } from "../model/finding.ts";
import type { Location } from "../workspace/locate.ts";
import { bytesOf, replaceFiles, reversed } from "../workspace/safe-write.ts";
import { refusalOf, writeChanges } from "../workspace/write.ts";
import { LiveCheck } from "./live-check.ts";

/** Takes a write back. It refuses if a file has been edited since. */
export type Undo = () => void;

/** A project on disk, its check, and the writes that the UI makes. All of them throw UserError. */
export class Workbench {
  readonly check: LiveCheck;

  constructor(
    readonly location: Location,
    readonly options: CheckerOptions,
  ) {
    this.check = new LiveCheck(location, options);
  }

  get result(): CheckResult {
    return this.check.latest.result;
  }

  get fixOptions(): FixOptions {
    const { workspace } = this.result.project;
    return {
      recheck: this.check.latest.recheck,
      refusalOf: (file) => refusalOf(this.location.root, file, workspace.document(file)?.text ?? ""),
    };
  }

  write(changes: readonly Change[], relinks?: readonly Relink[]): Undo {
    const { root } = this.location;
    const written = writeChanges(root, changes, relinks);
    return () => replaceFiles(root, written.map(reversed));
  }

  planAcceptance(findings: readonly Reported[], reason: string): FixPlan {
    return planAcceptance(this.result, findings, reason, this.fixOptions);
  }

  /** Adds findings to the baseline as it is on disk now. */
  defer(findings: readonly Reported[]): Undo {
    const { root, open } = this.location;
    const before = bytesOf(root, BASELINE_FILE);
    const files = open();
    const keyOf = ({ file, rule, key, anchors }: Identity): string => `${file} ${rule} ${key} ${anchors}`;
    // An entry of lower severity would go on pairing with the finding, and leave it open.
    const isOutgrown = (entry: Identity): boolean =>
      findings.some((finding) => keyOf(finding) === keyOf(entry) && finding.severity !== entry.severity);
    const text = baselineText([...readBaseline(files).filter((entry) => !isOutgrown(entry)), ...findings]);
    const replacement = { file: BASELINE_FILE, before, after: Buffer.from(text) };
    replaceFiles(root, [replacement]);
    return () => replaceFiles(root, [reversed(replacement)]);
  }
}

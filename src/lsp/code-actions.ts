import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Command,
  type Position,
} from "vscode-languageserver";
import {
  candidatesOf,
  type FixOptions,
  type FixPlan,
  isCertain,
  isTakenUp,
  planAcceptance,
} from "../engine/fix/index.ts";
import { filesOf } from "../engine/fix/ownership.ts";
import { planFrom } from "../engine/fix/plan.ts";
import type { Reported } from "../engine/result.ts";
import { groupBy } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Span } from "../model/span.ts";
import { oneLine } from "../report/text.ts";
import type { Client } from "./client.ts";
import { diagnosticOf } from "./diagnostics.ts";
import type { Cursor, View } from "./view.ts";
import { refusalToEdit, workspaceEditOf } from "./workspace-edit.ts";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.briefcheck`;
/** Puts the cursor where the reason goes. Its arguments are a URI and a position. */
export const SHOW_REASON = "briefcheck.showReason";

/** What an action needs to be planned later, from a later check. */
export interface Offer {
  readonly uri: string;
  readonly deed: "fix" | "accept";
  readonly fingerprints: readonly string[];
}

/** The comment is tried with this for its reason, and written without one: only the user has it. */
const STAND_IN = "REASON";

const isEditable = ({ fix }: Reported): boolean => isCertain(fix) && !fix.relinks?.length;

/** The actions at some lines, with no edit yet: each costs a second check, and editors ask at every move of the cursor. */
export function offersAt(
  { view, document }: Cursor,
  { textDocument: { uri }, range, context }: CodeActionParams,
): CodeAction[] {
  if (view.live.broken.length > 0) return [];
  const file = view.originalOf(document.file);
  const isAsked = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? false;
  const offer = (title: string, kind: string, deed: Offer["deed"], findings: readonly Reported[]): CodeAction => ({
    title: oneLine(title),
    kind,
    diagnostics: findings.map((finding) => diagnosticOf(view, finding, document.file)),
    data: { uri, deed, fingerprints: findings.map(({ fingerprint }) => fingerprint) } satisfies Offer,
  });
  const inFile = view.result.findings.filter((finding) => finding.file === file && !finding.personal);

  // This one runs on save, when nobody expects a change to another file.
  const staysInFile = ({ fix }: Reported): boolean =>
    fix !== undefined && filesOf(fix).every((other) => other === file);
  const all = isAsked(FIX_ALL) ? inFile.filter((each) => isTakenUp(each) && isEditable(each) && staysInFile(each)) : [];
  const fixAll = all.length > 0 ? [offer("Make briefcheck's fixes in this file", FIX_ALL, "fix", all)] : [];
  if (context.only && !isAsked(CodeActionKind.QuickFix)) return fixAll;

  const isInRange = ({ line, endLine }: Span): boolean => line <= range.end.line + 1 && range.start.line < endLine;
  const here = inFile.filter(isInRange);
  const fixes = groupBy(here.filter(isEditable), ({ fix }) => JSON.stringify(fix?.edits));
  const acceptable = here.filter(({ rule }) => rule !== "stale-suppression" && /\.(?:md|toml)$/i.test(file));
  return [
    ...[...fixes.values()].map((findings) => ({
      ...offer(findings[0]?.fix?.title ?? "", CodeActionKind.QuickFix, "fix", findings),
      isPreferred: true,
    })),
    ...[...groupBy(acceptable, ({ rule }) => rule)].map(([rule, findings]) =>
      offer(`Accept ${rule} here, with a reason`, CodeActionKind.QuickFix, "accept", findings),
    ),
    ...fixAll,
  ];
}

/**
 * The action with its edit, once a second check has borne it out.
 * @throws UserError to say why it has none.
 */
export function withEdit(view: View, client: Client, action: CodeAction): CodeAction {
  const { uri, deed, fingerprints }: Offer = action.data;
  const { result, live } = view;
  const findings = result.findings.filter(({ fingerprint }) => fingerprints.includes(fingerprint));
  if (findings.length === 0) throw new UserError("The text has changed, and that finding is gone.");
  const options: FixOptions = { recheck: live.recheck, refusalOf: (file) => refusalToEdit(view, file) };
  const orRefusal = ({ changes, refusals }: FixPlan, otherwise: string): FixPlan["changes"] => {
    if (changes.length === 0) throw refusals[0] ?? new UserError(otherwise);
    return changes;
  };
  if (deed === "fix") {
    const changes = orRefusal(
      planFrom(result, candidatesOf(findings), options),
      "A second check did not bear the fix out.",
    );
    return { ...action, edit: workspaceEditOf(view, client, changes) };
  }

  const tried = orRefusal(planAcceptance(result, findings, STAND_IN, options), "No comment can accept this.");
  const changes = tried.map((change) => ({
    ...change,
    edits: change.edits.map((edit) => ({ ...edit, text: edit.text.replace(STAND_IN, "") })),
  }));
  const shown = tried.find(({ file }) => view.addressOf(file).uri === uri) ?? tried[0];
  const [comment] = shown ? view.editsOf(shown) : [];
  let command: Command | undefined;
  if (shown && comment && client.window?.showDocument?.support) {
    const { line, character } = comment.range.start;
    const reason: Position = { line, character: character + comment.newText.indexOf(STAND_IN) };
    command = { title: "Write the reason", command: SHOW_REASON, arguments: [view.addressOf(shown.file).uri, reason] };
  }
  return { ...action, edit: workspaceEditOf(view, client, changes), command };
}

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readClaim } from "../../src/analysis/overlap/claim.ts";
import { claimsEveryTask } from "../../src/analysis/overlap/description.ts";
import { featuresOf } from "../../src/analysis/overlap/features.ts";
import { contributionsOf, probabilityOf } from "../../src/analysis/overlap/probability.ts";
import { splitRefusals } from "../../src/analysis/overlap/refusals.ts";
import { readRequest } from "../../src/analysis/overlap/request.ts";
import { findTerms } from "../../src/analysis/overlap/shared-words.ts";
import { termOf } from "../../src/analysis/overlap/terms.ts";
import { projectOf, skill } from "../support/project.ts";

const INVOICES = "Reconcile supplier invoices against bank statements and flag duplicate payments.";
const ECHO = "Reconcile the supplier invoices against the bank statements, and flag duplicate payments.";
const PADDING = Array.from(
  { length: 300 },
  (_, n) => `Keep ${["gravel", "pebble", "marble", "granite"][n % 4]}${n} beside walnut${n} shelves.`,
);

const featuresFor = (text: string, description = INVOICES, name = "ledger") =>
  featuresOf(readRequest([{ text, part: "prompt" }]), readClaim(name, description), false);
const scoreOf = (...pair: Parameters<typeof featuresFor>) => probabilityOf(featuresFor(...pair));
const marked = (text: string, terms: string[]) =>
  findTerms(text, terms).map(({ start, end }) => text.slice(start, end));

describe("words", () => {
  it.each([
    ["reviews", "reviewing"],
    ["summarise", "summarizes"],
    ["verify", "verification"],
    ["behaviour", "behavior"],
    ["résumé", "resume"],
    ["re\u0301sume\u0301", "résumé"],
    ["ｐｄｆ", "pdf"],
    ["리뷰를", "리뷰합니다"],
    ["zorbified", "zorbification"],
  ])("takes %s and %s for one word", (a, b) => {
    expect(termOf(a).stem).toBe(termOf(b).stem);
  });

  it("marks every inflection where it stands", () => {
    expect(marked("İ REVIEWED the Café's C++ reviews", ["review", "cafe", "c++"])).toEqual([
      "REVIEWED",
      "Café",
      "C++",
      "reviews",
    ]);
    expect(marked("请检查数据迁移", ["迁移"])).toEqual(["迁移"]);
  });

  it("takes the names of Object's members for ordinary words", () => {
    expect(
      scoreOf("the constructor __proto__ toString", "Explain a constructor, __proto__ and toString."),
    ).toBeGreaterThan(0.5);
    expect(scoreOf("constructor hasOwnProperty")).toBe(0);
  });
});

describe("a score", () => {
  it("does not change with case, wrapping or line ends", () => {
    const text = `Open the folder.\n\n${ECHO}\n\n- Report totals`;
    for (const variant of [
      text.toUpperCase(),
      text.replace("the bank", "the\n   bank"),
      text.replaceAll("\n", "\r\n"),
    ]) {
      expect(scoreOf(variant)).toBe(scoreOf(text));
    }
  });

  it("does not depend on the other skills", () => {
    const scoreWith = (others: object) =>
      projectOf({ ...skill("ledger", INVOICES), ...others })
        .judge.rank(ECHO)
        .find((row) => row.skill.name === "ledger")?.score;
    expect(scoreWith({})).toBeGreaterThan(0.6);
    expect(scoreWith({ ...skill("a", "Pay supplier invoices."), ...skill("b", INVOICES) })).toBe(scoreWith({}));
  });

  it("holds up however much follows the first sentence", () => {
    const followedBy = (sentences: number) => scoreOf([ECHO, ...PADDING.slice(0, sentences)].join(" "));
    expect(followedBy(300)).toBeGreaterThan(scoreOf(ECHO) * 0.75);
  });

  it.each([
    ["in the middle", [...PADDING.slice(0, 20), ECHO, ...PADDING]],
    ["at the very end", [...PADDING, ECHO]],
    ["under a task heading, far down", [...PADDING, `\n\n## Your task\n\n${ECHO}`, ...PADDING]],
  ])("finds an echo %s of a long brief", (_, sentences) => {
    expect(scoreOf(sentences.join(" "))).toBeGreaterThan(0.8);
  });

  it("finds a role behind a preamble", () => {
    const role = "You are the clerk for supplier invoices, bank statements and duplicate payments.";
    expect(scoreOf([...PADDING.slice(0, 60), role, ...PADDING].join("\n"))).toBeGreaterThan(0.5);
  });

  it("stays low when a long brief only scatters the words", () => {
    const words = ["Reconcile", "supplier", "invoices", "bank", "statements", "flag", "duplicate", "payments"];
    const scattered = PADDING.map((sentence, n) =>
      n % 10 === 9 ? `${words[(n - 9) / 10] ?? ""} ${sentence}` : sentence,
    );
    expect(scoreOf(scattered.join(" "))).toBeLessThan(scoreOf(ECHO) / 8);
  });

  it("counts what a description turns away against it", () => {
    const brief = "Reconcile payroll taxes.";
    expect(scoreOf(brief, `${INVOICES} Not for payroll or taxes.`)).toBeLessThan(scoreOf(brief));
  });

  it("leaves out what the brief forbids", () => {
    expect(scoreOf("Sort the receipts. Do not touch supplier invoices.")).toBe(0);
    expect(scoreOf("Sort receipts, not supplier invoices.")).toBe(0);
    expect(scoreOf("Do not guess; list the supplier invoices.")).toBeGreaterThan(0.25);
  });

  it("is the logistic function of its parts", () => {
    const features = featuresFor("List the supplier invoices from March.");
    const sum = contributionsOf(features).reduce((total, { logOdds }) => total + logOdds, 0);
    expect(1 / (1 + Math.exp(-sum))).toBeCloseTo(probabilityOf(features));
  });

  it("ignores variables and harness folders", () => {
    expect(scoreOf("Run ${CLAUDE_PLUGIN_ROOT}/x from .claude/skills/y", "Claude plugin and skills root.")).toBe(0);
  });

  it.each([
    [
      "审查数据库迁移脚本，检查索引和回滚方案",
      "审查数据库迁移脚本并检查回滚方案。当用户需要迁移时使用。",
      "用户需要使用这个翻译一个文件",
    ],
    [
      "請求書を銀行の明細と照合して、重複した支払いを見つけてください",
      "請求書と銀行の明細を照合し、重複した支払いを検出する。",
      "画像をきれいにしてください",
    ],
    [
      "Vérifie les factures des fournisseurs",
      "Vérifier les factures des fournisseurs et la TVA.",
      "Traduis les pages et la note des auteurs",
    ],
  ])("overlaps in the language of %s", (echo, description, unrelated) => {
    expect(scoreOf(echo, description)).toBeGreaterThan(0.5);
    expect(scoreOf(unrelated, description)).toBe(0);
  });

  it("is found among thousands of skills", () => {
    const crowd = Array.from({ length: 2000 }, (_, n) =>
      skill(`s${n}`, `Reconcile invoices and payments of firm${n}.`),
    );
    const { judge, scopes } = projectOf(Object.assign(skill("ledger", INVOICES), ...crowd));
    const [worker] = scopes.workersFor({ agent: null });
    expect(judge.judge({ texts: [ECHO], worker }).matches[0].name).toBe("ledger");
  });

  it("is a finite number for any text", () => {
    const text = fc.string({ unit: "binary", maxLength: 60 });
    const property = fc.property(text, text, text, (brief, description, name) =>
      Number.isFinite(scoreOf(brief, description, name)),
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("descriptions", () => {
  it.each([
    "Draws charts. Do NOT use for slides.",
    "Draws charts. Don’t trigger on slides or deck.json files.",
    "Draws charts. Not\nintended for slides.",
    "Draws charts. For slides, use deck-maker instead.",
    "Draws charts, not slides.",
    "Draws charts rather than slides.",
    "Draws charts. Not a maker of slides.",
    "Draws charts. Not applicable for slides.",
    "Draws charts. DO NOT USE FOR: slides (use deck-maker), posters.",
    "Draws charts. Skip for slides.",
    "Draws charts. Talks — slides, notes — belong to the sibling deck skill; route there instead.",
    "Draws charts. Anti-triggers: slides.",
  ])("%j turns slides away", (description) => {
    const { claimed, refused } = splitRefusals("chart-maker", description);
    expect(claimed).toContain("charts");
    expect(claimed).not.toContain("slides");
    expect(refused).toContain("slides");
  });

  it.each([
    "Draws charts, not just slides.",
    "For slides, use this skill.",
    "Use when slides do not render.",
    "Draws charts. For slides, use /chart-maker.",
    "Draws charts. Use pre-made themes for slides.",
  ])("%j still claims slides", (description) =>
    expect(splitRefusals("chart-maker", description).claimed).toContain("slides"),
  );

  it.each([
    ["Use when starting any conversation - sets the ground rules.", true],
    ["House style. MUST BE USED for ALL tasks.", true],
    ["Load this skill before every response, however short.", true],
    ["Always use this skill first.", true],
    ["Use for any task that involves a spreadsheet.", false],
    ["Always use this skill when editing SQL.", false],
    ["Logs every request.", false],
  ])("%j claims every task: %s", (description, expected) => expect(claimsEveryTask(description)).toBe(expected));
});

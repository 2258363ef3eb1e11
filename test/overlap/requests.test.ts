import { describe, expect, it } from "vitest";
import { CASES } from "../../eval/leaks/written.ts";
import { agent, projectOf, skill } from "../support/project.ts";

/** The risk of a brief when the one skill is another's, and when it is the host. */
function risksOf(text: string, files: Record<string, string>, type: string | null = null) {
  const { judge, scopes, workspace } = projectOf(files);
  return [undefined, workspace.skills[0]].map((host) => {
    const [worker] = scopes.workersFor({ agent: type, host });
    return judge.judge({ texts: [text], worker, host }).risk;
  });
}

describe.each(CASES)("beside $name", ({ name, description, echoes, nearMisses }) => {
  const files = skill(name, description);
  it.each(echoes)("%j is a risk", (text) =>
    expect(risksOf(text, files).join()).toMatch(/^(medium|high),(medium|high)$/),
  );
  it.each(nearMisses)("%j is not", (text) => expect(risksOf(text, files)).not.toContain("high"));
});

it("four in five of those echoes are high", () => {
  const risks = CASES.flatMap(({ name, description, echoes }) =>
    echoes.flatMap((text) => risksOf(text, skill(name, description))),
  );
  expect(risks.filter((risk) => risk === "high").length / risks.length).toBeGreaterThan(0.8);
});

describe("a strong match", () => {
  const REQUEST = "Reconcile supplier invoices against bank statements and flag duplicate payments.";
  const ledger = skill("ledger", REQUEST);
  const filler = (sentences: number) =>
    Array.from({ length: sentences }, (_, n) => `Keep gravel${n} beside walnut${n} shelves.`).join(" ");

  it.each([
    [
      "write-tests",
      "Write unit tests for a module or function. Use when asked to add tests.",
      "Write unit tests for {module}.",
    ],
    [
      "deep-research",
      "Conduct research on any topic and produce a cited report.",
      "Research the following topic: {topic}.",
    ],
  ])("may be a bare request for the host %s, in common words", (name, description, text) => {
    expect(risksOf(text, skill(name, description))[1]).toBe("high");
  });

  it("is not a request that the brief forbids", () => {
    expect(risksOf(`Count the lines. Do not ${REQUEST}`, ledger)).not.toContain("high");
  });

  it("may stand beside a ban on something else", () => {
    expect(risksOf(`Do not commit. ${REQUEST} Never push.`, ledger)).toEqual(["high", "high"]);
  });

  it("may be an order made of the description's own words", () => {
    const long = `${REQUEST.slice(0, -1)}, with ageing tables, currency breakdowns, variance charts, ${filler(1)}`;
    expect(risksOf("Build ageing tables, currency breakdowns and variance charts.", skill("ledger", long))).toEqual([
      "high",
      "high",
    ]);
  });

  it("may stand far down a prompt", () => {
    expect(risksOf(`${filler(60)} ${REQUEST} ${filler(60)}`, ledger)).toEqual(["high", "high"]);
  });

  it.each([
    ["opening", `# Clerk\n\nYou are a clerk.\n\n${REQUEST} ${filler(60)}`],
    ["task statement", `${filler(60)}\n\n## Task\n\n${REQUEST} ${filler(60)}`],
    ["close", `${filler(60)} ${REQUEST}`],
  ])("may stand in the %s of an agent's definition", (_, body) => {
    expect(risksOf(body, { ...ledger, ...agent("clerk", "", body) }, "clerk")).toEqual(["high", "high"]);
  });
});

describe("shared words are no request", () => {
  const PLAN =
    "Plan the shipments of one order and write a shipment summary. Uses a route-scout helper with depot maps.";
  const planner = skill("plan-order-shipments", PLAN);

  it.each([
    [
      "in the fields of a record",
      'ORDER_ID: <id>\nACTION: update\nSUMMARY: "order shipments planned, summary written"',
    ],
    ["in a table", "| Step | Result |\n|---|---|\n| Order | shipments planned |\n| Summary | shipment written |"],
    ["scattered over headings", "Count the boxes.\n\n## Order\n\n## Shipments\n\n## Shipment plan\n\n## Summary"],
    ["in the skill's name", "You are a packer for plan-order-shipments. Weigh one box."],
    [
      "in a caption",
      "Order shipments, depot north. Weigh one box and return the figure in grams to the clerk on duty.",
    ],
    ["in a path", "Open work/plan/order/shipments/summary.txt and count its lines."],
    ["in a sentence on how the skill works", "You are a route-scout helper with depot maps."],
    ["in an order to inspect what it makes", "Review the shipment plan and shipment summary of one order."],
  ])("%s", (_, text) => expect(risksOf(text, planner)).not.toContain("high"));

  it.each([
    "Please plan the shipments of order 12.",
    "You are planning the shipments of one order.",
    "You plan the shipments of one order.",
    "I need you to plan the shipments of this order.",
    "Shipping run: plan the shipments of one order.",
    "# Packer\n\nOrder: 12\nDepot: north\n\nPlan the shipments of this order.",
    "Depot: north\n**Task:** plan the shipments of this order.",
  ])("but %j is one", (text) => expect(risksOf(text, planner)).toEqual(["high", "high"]));

  it("however the file is saved", () => {
    const text = "# Packer\nYou’re a packer.\n\n- Depot: north\n\nPlan the shipments of this order.";
    for (const variant of [
      text,
      text.toUpperCase(),
      text.replaceAll("\n", "\r\n"),
      text.replace("of this", "of\n\tthis"),
    ])
      expect(risksOf(variant, planner)).toEqual(["high", "high"]);
  });
});

describe("a skill that starts no workers", () => {
  const TUNE = "Tune slow warehouse queries and choose partition keys.";
  const LAUNCH = "Spawn a subagent with this prompt:\n\n> Add up column C.";

  it.each([
    ["it is named as reference", "warehouse-patterns", TUNE, TUNE],
    ["it is described as reference", "warehouse", `Warehouse guidelines. Use when asked to ${TUNE}`, TUNE],
  ])("is welcome if %s", (_, name, description, text) => {
    expect(risksOf(text, skill(name, description))[0]).toBe("medium");
    expect(risksOf(text, skill(name, description, LAUNCH))[0]).toBe("high");
  });

  it("is welcome to an agent of that trade", () => {
    const riskWith = (body?: string) =>
      projectOf({
        ...skill("tuner", TUNE, body),
        ...agent("dba", "", "You look after the warehouse, its backups, its users and its slow queries."),
        ...skill("nightly", "Run the nightly jobs.", "Spawn the `dba` subagent."),
      }).sites()[0].risk;
    expect([riskWith(), riskWith(LAUNCH)]).toEqual(["low", "medium"]);
  });

  it("is no accident if the brief names it, and nor is one that starts workers", () => {
    const text = `${TUNE} (The notes of /slow-queries may be stale.)`;
    for (const body of [undefined, LAUNCH]) expect(risksOf(text, skill("slow-queries", TUNE, body))[0]).toBe("medium");
  });

  it("is less of a risk to a brief that brings its own steps", () => {
    const steps = Array.from({ length: 9 }, (_, n) => `${n + 1}. Keep gravel${n} beside walnut${n} shelves.`).join(
      "\n",
    );
    const tuner = skill("tuner", `${TUNE} Use for indexes, caches, replicas and backups.`);
    const text = "Tune the slow queries of the billing warehouse.";
    expect([text, `${text}\n\n${steps}`].map((one) => risksOf(one, tuner)[0])).toEqual(["high", "medium"]);
  });
});

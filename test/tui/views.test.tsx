import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cellsOf, unstyled } from "../../src/tui/draw/text.ts";
import { DESCRIPTION, ECHO, GUARD, launch, leaky, PLAIN, pathOf, unguarded } from "../support/examples.ts";
import { agent, skill } from "../support/project.ts";
import { DOWN, ENTER, open, RIGHT } from "./support.tsx";

const PROJECT = {
  ...unguarded("abacus"),
  ...leaky(),
  ...unguarded("counter", launch(`${PLAIN} ${GUARD}`)),
  ...agent("reader", "tools: Read"),
};

describe("Sites", () => {
  it("opens on the riskiest site, with the brief beside the description, the cause and the remedy", () => {
    const ui = open(PROJECT, { width: 140 });
    expect(ui.selected()).toMatch(/high +licence-audit +\S+SKILL\.md:6 +general-purpose +none +licence-audit +■+/);
    expect(ui.screen()).toMatch(/Audit the licences of the third-party .*│ Audit the licences of third-party/);
    expect(ui.screen()).toContain("`general-purpose` gets the whole skill menu, by default.");
    expect(ui.screen()).toContain("Add a guard to the brief. Press g to do it.");
    expect(ui.screen()).toContain("1 high · 1 low · 1 no risk");
  });

  it("shows a site's error above its warning at 80x24", () => {
    expect(open(PROJECT, { width: 80, height: 24 }).screen()).toMatch(
      /error +Reads like its own host \[brief-echoes-host\].*\n.*warning +The brief has no guard \[missing-guard\]/,
    );
  });

  it("works out the other views ahead of their keys, and again after a change", () => {
    const ui = open(PROJECT);
    const prepared = () => Array.from({ length: 6 }, () => ui.session.lists.prepareOne()).filter(Boolean).length;
    expect(prepared()).toBe(4);
    ui.save(unguarded("newer"));
    expect(prepared()).toBe(4);
    expect(ui.type("5/newer")).toContain("newer  skill");
  });

  it("marks the selection and the shared words without colour, and with it uses only the terminal's palette", () => {
    const codes = (styled) => new Set([...styled.matchAll(/\[([\d;]+)m/g)].map(([, code]) => Number(code)));
    const plain = open(PROJECT).styled();
    expect(plain).toContain("\x1b[7m› high");
    expect(plain).toContain("\x1b[4mcopyleft");
    expect([...codes(plain)].filter((code) => code >= 30)).toEqual([]);
    const colours = [...codes(open(PROJECT, { color: true }).styled())].filter((code) => code >= 30);
    expect(colours).toContain(31);
    expect(colours.filter((code) => !(code >= 31 && code <= 36) && code !== 39)).toEqual([]);
  });

  it("moves with arrows and j and k, several of them in one chunk", () => {
    const ui = open(PROJECT);
    ui.type(`j${DOWN}jjk`);
    expect(ui.selected()).toContain("abacus");
    ui.type("e");
    expect(ui.asked.edits).toEqual([`${pathOf("abacus")}:6`]);
  });

  it("filters by text and by risk", () => {
    const ui = open(PROJECT);
    expect(ui.type("/COUNTER")).toContain("1 of 1 (3 in all)");
    expect(ui.selected()).toContain("counter");
    expect(ui.type(`zz${ENTER}`)).toContain("Nothing passes the filter.");
    ui.escape();
    expect(ui.type("f")).toMatch(/high only .* 1 of 1 /);
    expect(ui.type("ff")).toMatch(/low and above .* 1 of 2 /);
  });

  it("draws only the rows in sight", () => {
    const many = Object.assign({}, ...Array.from({ length: 60 }, (_, at) => unguarded(`tally-${at + 10}`)));
    const ui = open(many, { width: 80, height: 24 });
    expect(ui.type("G")).toContain("60 of 60");
    expect(ui.selected()).toContain("tally-69");
    expect(ui.frame().panes[0].lines.length).toBeLessThan(10);
  });

  it("keeps to the named paths", () => {
    expect(open(PROJECT, { paths: [pathOf("abacus")] }).screen()).toContain("1 of 1");
  });

  it("shows a long brief in full on Enter", () => {
    const steps = Array.from({ length: 60 }, (_, at) => `Count column ${at}.`).join("\n");
    const ui = open(unguarded("tally", `Spawn a subagent with this prompt:\n\n\`\`\`\n${steps}\n\`\`\``));
    expect(ui.type(ENTER)).not.toContain("Count column 59.");
    expect(ui.type("G")).toContain("Count column 59.");
  });
});

describe("the other views", () => {
  it("come round with Tab", () => {
    const ui = open(PROJECT);
    const titles = [..."\t\t\t\t\t"].map((tab) => ui.type(tab) && ui.session.view.title);
    expect(titles).toEqual(["Findings", "Collisions", "Scope", "Tree", "Sites"]);
  });

  it("list the findings, errors first", () => {
    const ui = open(PROJECT);
    expect(ui.type("2")).toContain("1 error · 1 warning · 1 note");
    expect(ui.selected()).toMatch(/error +brief-echoes-host/);
  });

  it("set colliding descriptions side by side, and can defer the pair", () => {
    const ui = open({ ...skill("licence-audit", DESCRIPTION), ...skill("licence-check", DESCRIPTION) });
    expect(ui.type("3")).toMatch(/licence-audit +│ licence-check/);
    expect(ui.selected()).toContain("collide");
    ui.type("d");
    expect(ui.selected()).toContain("deferred");
  });

  it("draw scope as a grid, with the reason for a cell", () => {
    const ui = open({ ...PROJECT, ...agent("writer", "skills: [counter]") });
    expect(ui.type("4")).toMatch(/AGENT +SEES +abacus +counter +licence-audit/);
    expect(ui.selected()).toMatch(/reader +0 \[·\] +· +·/);
    expect(ui.screen()).toMatch(/hidden +`abacus`: .*`tools`/);
    ui.type(`j${RIGHT}`);
    expect(ui.selected()).toMatch(/writer +3 +● +\[◆\] +●/);
    expect(ui.type("/licence")).toMatch(/AGENT +SEES +licence-audit/);
  });

  it("mark a cycle in the tree, and a loop that may happen by accident", () => {
    const ui = open({
      ...skill("ping", "Serve the ball.", launch("Use the `pong` skill on the table.")),
      ...skill("pong", "Return the shot.", launch("Use the `ping` skill on the table.")),
      ...leaky(),
    });
    const screen = ui.type("5");
    expect(screen).toMatch(/may load licence-audit +[01]\.\d\d +↻ may loop/);
    expect(screen).toMatch(
      /ping +skill.*\n.*starts general-purpose.*\n.*loads pong +↻ cycle.*\n.*\n.*loads ping +↻ cycle/,
    );
    expect(ui.type(`/ping${ENTER}jj`)).toContain("ping → general-purpose → pong → general-purpose → ping");
  });

  it("say so when they are empty", () => {
    const ui = open(skill("notes", "Summarise a ticket."));
    expect(ui.screen()).toContain("No delegation sites.");
    expect(ui.type("grade\r2")).toContain("No findings.");
    expect(ui.type("3")).toContain("No collisions.");
    expect(ui.type("5")).toContain("Nothing delegates.");
  });

  it("give way to the help, and come back", () => {
    const ui = open(PROJECT, { width: 80, height: 24 });
    expect(ui.type("?")).toContain("undo the last change");
    expect(ui.type("q")).toContain("CLOSEST SKILL");
    ui.type("q");
    expect(ui.asked.quits).toBe(1);
  });
});

describe("the screen", () => {
  const ODD = "\x1b[2J\x1b]0;title\x07\u202e\t依存関係のライセンスを監査する 🙂 e\u0301";
  const AWKWARD = {
    ...PROJECT,
    ...skill("監査-ライセンス-依存関係-の-確認", `${DESCRIPTION} ${ODD}`, launch(`${ODD} ${ECHO} ${"x".repeat(300)}`)),
    ...skill("constructor", `${DESCRIPTION} Soon.`, "Dispatch one subagent for each file."),
    [pathOf("broken\x1b[2J")]: `---\nname: [\x1b[2J\n---\n${launch(PLAIN)}\n`,
  };

  it("shows escape codes as text", () => {
    const ui = open(AWKWARD, { width: 160 });
    expect(ui.type(`/監査${ENTER}`) + ui.type("j")).toContain("\\x1b[2J\\x1b]0;title\\x07\\u202e");
    expect(ui.type("Gr")).not.toContain("\x1b");
  });

  it("fits any size and holds no control code, whatever is pressed", () => {
    const keys = [..."jkhl12345/f?rgaJGe依 ", "\t", "\x7f", "\x1bz", DOWN, "\x1b[A", "\x1b[6~"];
    const ui = open(AWKWARD);
    const size = fc.record({ width: fc.integer({ min: 56, max: 170 }), height: fc.integer({ min: 14, max: 50 }) });
    const step = fc.oneof(fc.constantFrom(...keys), fc.constant("read"));
    const fits = (size, steps) => {
      ui.size = size;
      for (const step of steps) {
        // Enter would write in a dialog.
        ui.send(step === "read" ? (ui.session.dialog ? "\x1bz" : ENTER) : step);
        const { panes, footer } = ui.frame();
        expect(panes.reduce((sum, pane) => sum + pane.height, footer.length)).toBe(size.height);
        expect(footer.filter((line) => cellsOf(line) > size.width - 2)).toEqual([]);
        for (const { lines, height, top, bottom } of panes) {
          const all = [...lines, top.join("  "), bottom.join("  ")];
          expect(lines.length).toBeLessThanOrEqual(height - 2);
          expect(all.filter((line) => cellsOf(line) > size.width - 4)).toEqual([]);
          expect(unstyled(all.join(""))).not.toMatch(/[\p{Cc}\u202e]/u);
        }
      }
      ui.escape();
    };
    fc.assert(fc.property(size, fc.array(step, { minLength: 10, maxLength: 30 }), fits), {
      numRuns: 60,
      endOnFailure: true,
    });
  });

  it("keeps its borders straight beside wide characters", () => {
    const lines = open(AWKWARD, { width: 80, height: 24 }).type("/監査").split("\n");
    expect(lines).toHaveLength(24);
    expect(new Set(lines.slice(0, -2).map(cellsOf))).toEqual(new Set([80]));
  });

  it("asks for more room when there is too little", () => {
    expect(open(PROJECT, { width: 50, height: 8 }).screen()).toContain("Make the window at least");
  });
});

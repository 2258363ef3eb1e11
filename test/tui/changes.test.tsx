import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { git, run, write } from "../support/cli.ts";
import { DESCRIPTION, ECHO, GUARD, launch, leaky, PLAIN, pathOf, unguarded } from "../support/examples.ts";
import { skill } from "../support/project.ts";
import { ENTER, KILL_LINE, open, pasted } from "./support.tsx";

const FILE = pathOf("licence-audit");
const BASELINE = "briefcheck-baseline.json";
const PROJECT = { ...leaky(), ...skill("vendor", "Take on a new vendor.", launch(ECHO.replace("Audit", "List"))) };
const ORIGINAL = PROJECT[FILE];

describe("g", () => {
  it("previews the guard, writes it on Enter as --fix does, and u takes it back", () => {
    const ui = open(leaky());
    expect(ui.type("g")).toMatch(/high → low risk[\s\S]*\+ > Do not load/);
    expect(ui.read(FILE)).toBe(ORIGINAL);
    expect(ui.type(ENTER)).toContain("Made the fix");
    expect(ui.selected()).toMatch(/low .* full/);
    const guarded = ui.read(FILE);
    expect(ui.type("g")).toContain("has a full guard already");
    ui.type("u");
    expect(ui.read(FILE)).toBe(ORIGINAL);
    expect(ui.type("u")).toContain("nothing to undo");
    run(["--fix"], { cwd: ui.root });
    expect(ui.read(FILE)).toBe(guarded);
  });

  it("follows a rename, on the finding that it left", () => {
    const ui = open({
      ...skill("old-ledger", DESCRIPTION),
      ...unguarded("tally", "Use the `old-ledger` skill first."),
    });
    for (const args of ["init -q", "add -A", "commit -qm start"]) git(ui.root, ...args.split(" "));
    rmSync(join(ui.root, pathOf("old-ledger")));
    ui.save(skill("new-ledger", DESCRIPTION));
    expect(ui.type("2")).toContain("g fix");
    ui.type(`g${ENTER}`);
    expect(ui.read(pathOf("tally"))).toContain("Use the `new-ledger` skill");
  });

  it("writes nothing on Escape", () => {
    const ui = open(PROJECT);
    ui.type("g");
    expect(ui.escape()).not.toContain("enter apply");
    expect(ui.read(FILE)).toBe(ORIGINAL);
  });

  it("holds the mended site in its place, so that j goes to the next", () => {
    const ui = open({ ...PROJECT, ...unguarded() });
    const second = ui.session.list.rows[1].site.host.name;
    expect(ui.type(`g${ENTER}`)).toContain("1 of 3");
    expect(ui.selected()).toContain("full");
    ui.type("j");
    expect(ui.selected()).toMatch(new RegExp(`high +${second}`));
  });

  it("refuses a file that changed under the preview, or that is read-only", () => {
    const ui = open(leaky());
    ui.type("g");
    write(ui.root, { [FILE]: `${ORIGINAL}More.\n` });
    expect(ui.type(ENTER)).toMatch(/was not changed[\s\S]*g guard/);
    expect(ui.read(FILE)).toBe(`${ORIGINAL}More.\n`);
    ui.escape();
    chmodSync(join(ui.root, FILE), 0o444);
    expect(ui.type("Rg")).toContain("read-only");
  });

  it("is not undone over a later edit", () => {
    const ui = open(leaky());
    ui.type(`g${ENTER}`);
    const later = `${ui.read(FILE)}More.\n`;
    ui.save({ [FILE]: later });
    expect(ui.type("u")).toContain("edited since");
    expect(ui.read(FILE)).toBe(later);
  });
});

describe("r", () => {
  it("judges each key, and saves on Enter", () => {
    const ui = open(leaky());
    expect(ui.type("r")).toContain(" high risk");
    expect(ui.type(`${KILL_LINE}Count the lines`)).toMatch(/high → low risk[\s\S]*licence-audit ·+ 0\.00 ↓/);
    expect(ui.type(`.\n${GUARD}`)).toContain("high → no risk · guarded");
    expect(ui.read(FILE)).toBe(ORIGINAL);
    ui.type(ENTER);
    expect(ui.read(FILE)).toBe(ORIGINAL.replace(ECHO, `Count the lines.\n> ${GUARD}`));
  });

  it("discards on Escape, and takes a paste as text and never as keys", () => {
    const ui = open(leaky());
    ui.type(pasted("g\rdq"));
    expect(ui.type(`r${pasted("One\r\nTwo q ")}`)).toMatch(/One .*\n.*Two q Audit/);
    ui.escape();
    expect([ui.read(FILE), ui.asked.quits, existsSync(join(ui.root, BASELINE))]).toEqual([ORIGINAL, 0, false]);
  });

  it.each([
    [
      "quotes that are not escaped",
      `\`\`\`js\nAgent({ prompt: """Count the lines.\nAnswer as {"lines": 1}.""" })\n\`\`\``,
    ],
    ["a purpose before the list", "Spawn a subagent to tally boats. Tell it:\n\n- Count the lines.\n- Return the sum."],
    ["CRLF", launch(`${PLAIN}\n> Be brief.`).replaceAll("\n", "\r\n")],
  ])("changes only the edited words, with %s", (_, body) => {
    const ui = open(unguarded("tally", body));
    const before = ui.read(pathOf("tally"));
    ui.type(`r\x1bf\x1bf all${ENTER}`);
    expect(ui.read(pathOf("tally"))).not.toBe(before);
    expect(ui.read(pathOf("tally")).replace(" all", "")).toBe(before);
  });

  it("says so if what was saved ends the brief early", () => {
    const ui = open(unguarded("tally", `Spawn a subagent with this prompt:\n\n~~~\n${PLAIN}\n~~~`));
    expect(ui.type(`rFirst wait.\n~~~\n${ENTER}`)).toContain("not all of it now reads as the brief");
    expect(ui.type(`urFirst wait. ${ENTER}`)).toContain("✓ Reworded the brief");
  });

  it("keeps a draft through an edit elsewhere in the file, and refuses it if the brief itself changed", () => {
    const ui = open(leaky());
    const moved = ORIGINAL.replace("Spawn", "First read the lock file.\n\nSpawn");
    ui.type("rNow: ");
    ui.save({ [FILE]: moved });
    ui.type(ENTER);
    expect(ui.read(FILE)).toBe(moved.replace(ECHO, `Now: ${ECHO}`));

    ui.type("rMine ");
    ui.save({ [FILE]: ORIGINAL });
    expect(ui.type(ENTER)).toMatch(/Mine Now[\s\S]*changed on disk/);
    expect(ui.read(FILE)).toBe(ORIGINAL);
  });
});

describe("a and d", () => {
  it("accept with a reason, which check then honours", () => {
    const ui = open(leaky());
    expect(ui.type(`a${ENTER}`)).toContain("Give a reason");
    expect(ui.type(`it never loops${ENTER}`)).toContain("1 accepted");
    expect(ui.read(FILE)).toContain("<!-- briefcheck-ignore brief-echoes-host, missing-guard: it never loops -->");
    expect(run([], { cwd: ui.root }).status).toBe(0);
    ui.type("u");
    expect(ui.read(FILE)).toBe(ORIGINAL);
  });

  it("accept in every copy of a skill", () => {
    const copy = ".agents/skills/licence-audit/SKILL.md";
    const ui = open({ ...leaky(), [copy]: ORIGINAL });
    ui.type(`aknown${ENTER}`);
    expect(ui.read(copy)).toContain("briefcheck-ignore");
    expect(ui.read(FILE)).toBe(ui.read(copy));
  });

  it("defer to the baseline that the command would write, and undo removes the file", () => {
    const ui = open(PROJECT);
    expect(ui.type("djd")).toContain("2 deferred");
    const deferred = ui.read(BASELINE);
    ui.type("uu");
    expect(existsSync(join(ui.root, BASELINE))).toBe(false);
    run(["baseline"], { cwd: ui.root });
    expect(ui.read(BASELINE)).toBe(deferred);
  });

  it("defer a finding that has outgrown its entry", () => {
    const ui = open(leaky());
    ui.type("d");
    expect(ui.save({ [BASELINE]: ui.read(BASELINE).replace('"error"', '"note"') })).toContain("1 high");
    expect(ui.type("d")).toContain("1 deferred");
  });

  it("leave a broken baseline alone", () => {
    const ui = open(leaky());
    write(ui.root, { [BASELINE]: "{" });
    expect(ui.type("d")).toContain(`! ${BASELINE}`);
    expect(ui.read(BASELINE)).toBe("{");
  });
});

describe("a change on disk", () => {
  it("keeps the selection as sites come, move and go", () => {
    const ui = open({ ...unguarded("abacus"), ...unguarded("tally", launch("Add up the totals in {file}.")) });
    ui.type("j");
    ui.save({
      ...leaky(),
      ...unguarded("tally", `First.\n\n${launch(PLAIN)}\n\nThen:\n\n${launch("Add up the totals in {file}.")}`),
    });
    expect(ui.session.list.selection.row.site.launches[0].briefs[0].text).toContain("Add up");
    rmSync(join(ui.root, ".claude"), { recursive: true });
    expect(ui.save({})).toContain("No delegation sites.");
  });

  it("gives the selection back to a site that was gone in the middle of a save", () => {
    const ui = open(PROJECT);
    const selected = ui.selected();
    ui.save({ [FILE]: "" });
    expect(ui.selected()).toContain("vendor");
    ui.save({ [FILE]: ORIGINAL });
    expect(ui.selected()).toBe(selected);
  });

  it("that breaks the config keeps the last check, until it is mended", () => {
    const ui = open(leaky());
    expect(ui.save({ "briefcheck.json": '{ "version": ' })).toMatch(/high[\s\S]*last good check\. briefcheck\.json/);
    expect(ui.save({ "briefcheck.json": '{ "version": 1 }' })).not.toContain("last good check");
  });
});

describe("while a large project is checked", () => {
  const crowd = Array.from({ length: 160 }, (_, index) => `## Step ${index}\n\n${launch(PLAIN)}`).join("\n\n");
  function started(changed) {
    const ui = open({ ...leaky(), ...unguarded("crowd", crowd) });
    write(ui.root, changed);
    ui.session.follow(Object.keys(changed));
    while (!ui.session.bench.check.glance) ui.session.work(0);
    return ui;
  }

  it.each([
    ["a new guard", skill("licence-audit", DESCRIPTION, launch(`${PLAIN} ${GUARD}`)), "160 low · 1 no risk"],
    ["a new description", skill("licence-audit", "Water the plants.", launch(ECHO)), "1 medium · 160 low"],
    ["a new file", unguarded("tally"), "1 high · 161 low"],
  ])("%s shows first", (_, changed, tally) => {
    const ui = started(changed);
    expect(ui.screen()).toMatch(new RegExp(`${tally}[\\s\\S]*Checking…`));
    expect(ui.type("")).not.toContain("Checking…");
    expect(ui.screen()).toContain(tally);
  });

  it("keys move, and a later change takes the place of the check", () => {
    const ui = started(unguarded("tally"));
    ui.send("j");
    expect(ui.screen()).toMatch(/2 of 162[\s\S]*Checking…/);
    expect(ui.save(unguarded("abacus"))).toContain("1 high · 162 low");
  });

  it("a change to a file waits for it", () => {
    const moved = ORIGINAL.replace("Spawn", "First read the lock file.\n\nSpawn");
    const ui = started({ [FILE]: moved });
    expect(ui.type(`g${ENTER}`)).toContain("Made the fix");
    expect(ui.read(FILE)).toContain(moved);
  });
});

it("guards a brief in a TOML command inside its string", () => {
  const file = ".gemini/commands/count.toml";
  const toml = (brief: string) => `prompt = "Spawn a subagent:\\n\\n> ${brief}"\n`;
  const ui = open({ ...skill("vendor", "Take on a new vendor."), [file]: toml(PLAIN) });
  expect(ui.type(`g${ENTER}`)).toContain("Made the fix");
  expect(ui.read(file)).toMatch(/^prompt = "[^\n"]*\\n>\\n> Do not load[^\n"]*"\n$/);
});

import { expect, it } from "vitest";
import { writeBan } from "../../src/analysis/guard/write.ts";
import { checkOf, projectOf, skill } from "../support/project.ts";

const DESCRIPTION = "Reconcile supplier invoices against purchase orders and flag duplicate payments.";
const launch = (guard) => `Spawn a subagent with this prompt:\n\n> ${DESCRIPTION}\n> ${guard}`;
const siteOf = (files) => projectOf(files).sites()[0];
const plugin = (name, body = "Tidy up.") => ({
  [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
  [`${name}/skills/${name}-books/SKILL.md`]: `---\nname: ${name}-books\ndescription: ${body === "Tidy up." ? body : DESCRIPTION}\n---\n\n${body}\n`,
});

it("closes a match that the guard bans by name", () => {
  const files = skill("reconcile", DESCRIPTION, launch(writeBan(["reconcile"])));
  expect(siteOf(files)).toMatchObject({ guard: "partial", risk: "low", matches: [{ closed: true }] });
  expect(checkOf(files).findings.filter(({ severity }) => severity !== "note")).toEqual([]);
});

it.each([writeBan(["deploy"]), "Do not use the reconcile skill unless you are stuck."])(
  "leaves a match open under: %s",
  (guard) => {
    const site = siteOf(skill("reconcile", DESCRIPTION, launch(guard)));
    expect(site.matches).toMatchObject([{ closed: false }]);
    expect(site.risk).not.toBe("low");
  },
);

it("closes a match that the guard bans by plugin, and is full if the project is that plugin", () => {
  const own = plugin("acme-kit", launch("Do not invoke acme-kit skills."));
  expect(siteOf(own)).toMatchObject({ guard: "full", risk: "low" });
  expect(siteOf({ ...own, ...skill("release", "Cut a release.") }).guard).toBe("full");
  expect(siteOf({ ...own, ...plugin("other-kit") })).toMatchObject({ guard: "partial", risk: "low" });
});

it("does not take a ban on a plugin as full for a host outside it", () => {
  const host = skill("reconcile", DESCRIPTION, launch("Do not invoke acme-kit skills."));
  expect(siteOf({ ...plugin("acme-kit"), ...host })).toMatchObject({ guard: "partial", risk: "high" });
});

it("closes a command that is named with its group", () => {
  const command = `---\ndescription: ${DESCRIPTION}\n---\n\n${launch(writeBan(["books:reconcile"]))}\n`;
  expect(siteOf({ ".claude/commands/books/reconcile.md": command }).matches).toMatchObject([{ closed: true }]);
});

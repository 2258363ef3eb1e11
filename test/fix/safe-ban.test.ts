import { expect, it } from "vitest";
import { mayWant, safeBan } from "../../src/analysis/safe-ban.ts";
import { prepareTrials } from "../../src/engine/try.ts";
import { projectOf, skill } from "../support/project.ts";

const ECHO = "Audit a warehouse ledger for duplicate invoices, rounding faults and missing receipts.";
const OTHER = "Translate subtitle tracks into Welsh, keeping cue timings and speaker labels.";
const project = projectOf({
  ...skill("ledger-audit", ECHO),
  ...skill("subtitles", OTHER),
  ...skill("charts", "Draw charts."),
  ...skill("house-voice", "How we write."),
  ...skill("publish", "Publish a page.", "First run /house-voice on the page."),
});
const { skills } = project.workspace;
const reader = prepareTrials(project, { host: "ledger-audit" });
const banFor = (...briefs: string[]) => safeBan(briefs.map(reader), skills);

it.each([
  "Count the boats, and write the charts to /tmp or </out>.",
  "You are a skilled counter. Read .claude/skills/ledger-audit/boats.txt and sum it.",
  "Count the boats. Do not load the charts skill.",
])("bans all skills in %j", (brief) => expect(banFor(brief)).toEqual({ kind: "total" }));

it("allows what any reader is plainly told to use", () => {
  expect(banFor("Use the `charts` skill on the totals.", "Invoke /house-voice on the text.", "Count.")).toEqual({
    kind: "all-but",
    names: ["charts", "house-voice"],
  });
});

it.each([
  "Skill to test: <path>",
  "Open {skill_file} first.",
  "Keep to the House Voice.",
  "Needed: house_voice",
  "Then /compact the log.",
  "Then run /{command} on it.",
  "Finish with `simplify`.",
  "まず適切なスキルを使ってください。",
  "At the end, point the user to `/house-voice`.",
  "Use the `publish` skill on the result.",
])("bans only the match, by name, if the brief also says %j", (sign) => {
  expect(banFor(`Count the boats.\n\n${sign}`).kind).toBe("none");
  expect(banFor(`${ECHO}\n\n${sign}`)).toMatchObject({ kind: "by-name", names: ["ledger-audit"] });
});

it("leaves a match to a worker that picks its own skills", () => {
  expect(banFor(`${OTHER} Then /compact the log.`)).toMatchObject({ kind: "by-name", names: ["subtitles"] });
  expect(banFor(`${OTHER} Use whichever skills help.`).kind).toBe("none");
});

it("says whether one skill may be wanted", () => {
  const brief = reader("Keep to the house voice, then /compact.");
  expect(["tools:house-voice", "compact", "charts"].map((name) => mayWant(brief, name, skills))).toEqual([
    true,
    true,
    false,
  ]);
});

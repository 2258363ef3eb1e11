import { expect, it } from "vitest";
import { projectOf, skill } from "../support/project.ts";

const project = projectOf({
  ...skill("review", "Review code."),
  ...skill("ship", "Ship it."),
  ...skill("db-reset", "Reset the database."),
  ...skill("host-job", "Run the job."),
  ".claude/commands/tidy.md": "Tidy the tree.",
  "kit/.claude-plugin/plugin.json": '{"name": "kit"}',
  "kit/skills/lint/SKILL.md": "---\nname: lint\ndescription: Lint.\n---\n",
});
const host = project.workspace.skills.find(({ name }) => name === "host-job");
const read = (text) =>
  project.findMentions(text, host).map(({ skill, form, intent }) => `${skill.name} ${form} ${intent}`);

it.each([
  ["Run /review on the diff.", "review slash asks"],
  ["/ship the branch", "ship slash asks"],
  ["First use $db-reset.", "db-reset dollar asks"],
  ['Skill(skill="ship", args="now")', "ship call asks"],
  ["Invoke `review` on the diff.", "review code asks"],
  ["Use the **db-reset** skill.", "db-reset code asks"],
  ["Check the schema per the db-reset skill.", "db-reset prose asks"],
  ["Load the skill named ship.", "ship prose asks"],
  ["Then invoke kit:lint.", "lint prose asks"],
  ["USE THE REVIEW SKILL.", "review prose asks"],
  ["Do not use any skill except `db-reset`.", "db-reset code asks"],
  ["Never run /ship.", "ship slash bans"],
  ["Do not use $db-reset.", "db-reset dollar bans"],
  ["The review skill is off limits.", "review prose bans"],
  ["Do not:\n- push\n- run /ship", "ship slash bans"],
  ["It broke after someone ran /ship.", "ship slash cites"],
  ["You were started by /kit:lint.", "lint slash cites"],
  ["You were spawned via /ship.", "ship slash cites"],
  ["You are spawned by `/ship` with one of four areas.", "ship slash cites"],
  ["When running alone (via `/ship`), be brief.", "ship slash cites"],
  ["The user needs to run /ship first.", "ship slash cites"],
  ["Suggest that the user run /ship next.", "ship slash cites"],
  ['The ticket says "run $db-reset first".', "db-reset dollar cites"],
  ["Read .claude/skills/ship/SKILL.md first.", "ship skill-file asks"],
  ["Read .claude\\skills\\ship\\SKILL.md first.", "ship skill-file asks"],
  ["Follow .claude/commands/tidy.md.", "tidy skill-file asks"],
  ["Do not read ../ship/SKILL.md.", "ship skill-file bans"],
  ["Fix the typo in skills/ship/SKILL.md.", "ship skill-file cites"],
  ["Run `~/.claude/skills/ship/scripts/tag.sh`.", "ship skill-folder cites"],
  ["Read SKILL.md and follow it.", "host-job skill-file asks"],
  ["Follow this skill's SKILL.md.", "host-job skill-file asks"],
  ["Read `$CLAUDE_SKILL_DIR/SKILL.md`.", "host-job skill-file asks"],
])("%s", (text, expected) => {
  expect(read(text)).toEqual([expected]);
});

it.each([
  "Review the diff and ship it.",
  "Set the status to `review`.",
  "**Review** each file.",
  "Call GET /review and check the /ship endpoint.",
  "See https://example.com/review and src/review/index.ts.",
  "Write to /review/notes.md or /ship.json.",
  'review=1; echo "$review"',
  "Print $REVIEW.",
  "Run /review-all, then db-reset-later.",
  "Use any review skill.",
  "Spawn the `db-reset` agent.",
  "Read the SKILL.md of each folder, and every SKILL.md below it.",
  "Write few files: only SKILL.md is required.",
  "Read {target}/SKILL.md.",
  "Call `constructor` and /__proto__.",
])("finds nothing in: %s", (text) => {
  expect(read(text)).toEqual([]);
});

it("gives the range of the name without its marks", () => {
  const text = "Run `/ship`, then read @.claude/skills/review/SKILL.md.";
  const found = project.findMentions(text).map(({ start, end }) => text.slice(start, end));
  expect(found).toEqual(["ship", ".claude/skills/review/SKILL.md"]);
});

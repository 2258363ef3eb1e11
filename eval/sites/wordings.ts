import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSiteFinder } from "../../src/analysis/sites/index.ts";
import type { Page } from "../../src/analysis/sites/page.ts";
import { loadWorkspace } from "../../src/workspace/load.ts";
import { MemoryFiles } from "../../src/workspace/memory-files.ts";
import type { LabelledPage, SiteLabel } from "./labels.ts";

/** Stands for a repository in the examples that wordings.txt gives. */
export const WRITTEN = "briefcheck/wordings";

const FILE = ".claude/skills/harbour/SKILL.md";
const TASK = "Count the boats in the north basin.";

/** Each wording is set in each of these, so that the model learns the words and not one place for them. */
const SETTINGS = [
  "%",
  "# Harbour\n\nPlan the day.\n\n## Count the boats\n\n%\n\nNote the total.",
  "## Step 2: Count\n\n1. Open the chart.\n2. %\n3. Go home.",
];

export const wordings = (): { body: string; isLaunch: boolean }[] =>
  (readFileSync(join(__dirname, "wordings.txt"), "utf8").match(/^[+-] .*/gm) ?? []).map((row) => ({
    body: row
      .slice(2)
      .replaceAll("\\n", "\n")
      .replace("FENCE", `\`\`\`\n${TASK}\n\`\`\``)
      .replace("QUOTE", `> ${TASK}`),
    isLaunch: row.startsWith("+"),
  }));

const agent = (name: string): [string, string] => [
  `.claude/agents/${name}.md`,
  `---\nname: ${name}\ndescription: Reads.\n---\nRead.`,
];

/** Plain wordings, which public repositories hold too few of in some languages. */
export const writtenPages = (): LabelledPage[] =>
  wordings().flatMap(({ body, isLaunch }) =>
    SETTINGS.slice(0, body.includes("\n") ? 2 : 3).map((setting) => {
      const [before, after] = `---\nname: harbour\ndescription: Plans a day.\n---\n\n${setting}\n`.split("%") as [
        string,
        string,
      ];
      const files = new MemoryFiles(
        new Map([[FILE, before + body + after], agent("tide-reader"), agent("wind-reader")]),
      );
      const site: SiteLabel = {
        lines: [before.split("\n").length, (before + body).split("\n").length],
        kind: "block",
        briefs: [],
        sure: true,
      };
      return {
        page: createSiteFinder(loadWorkspace(files)).pageOf(FILE) as Page,
        labels: { repo: WRITTEN, commit: "", file: FILE, language: "", sites: isLaunch ? [site] : [] },
      };
    }),
  );

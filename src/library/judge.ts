import { isFullWording, writeGuard } from "../analysis/guard/write.ts";
import { skillsToAllow } from "../analysis/safe-ban.ts";
import { openProject } from "../engine/open.ts";
import { prepareTrials } from "../engine/try.ts";
import { UserError } from "../model/errors.ts";
import type { Files } from "../model/files.ts";
import { matchJson } from "../report/json.ts";
import { locateProject } from "../workspace/locate.ts";
import { MemoryFiles } from "../workspace/memory-files.ts";
import type { Judge, JudgeOptions } from "./api";
import { checkOptions } from "./options.ts";

export function createJudge(options: JudgeOptions = {}): Judge {
  checkOptions(options);
  const { harness, harnessVersion } = options;
  const { project, config } = openProject(filesOf(options), { harness, harnessVersion });
  const tryBrief = prepareTrials(project, options);
  return {
    judge(brief) {
      const { risk, guard, matches } = tryBrief(brief).verdict;
      return { risk, guard: guard.level, matches: matches.map(matchJson) };
    },
    addGuard(brief, { allow = [], wording = config.guard } = {}) {
      const trial = tryBrief(brief);
      if (trial.verdict.guard.level === "full") return brief;
      if (wording !== undefined && !isFullWording(wording)) {
        throw new UserError(`the wording "${wording}" does not ban skills in general`);
      }
      const gap = brief.endsWith("\n") ? "\n" : "\n\n";
      const allowed = [...skillsToAllow(trial, project.workspace.skills), ...allow].sort();
      return `${brief}${gap}${writeGuard(allowed, wording)}`;
    },
  };
}

function filesOf({ skills, cwd, user }: JudgeOptions): Files {
  if (!skills) return locateProject({ cwd, user }).open();
  const texts = skills.map(({ name, description }): [string, string] => [
    `skills/${encodeURIComponent(name)}/SKILL.md`,
    `---\n${JSON.stringify({ name, description })}\n---\n`,
  ]);
  return new MemoryFiles(new Map(texts));
}

import type { Project } from "../analysis/project.ts";
import { type Ban, safeBan } from "../analysis/safe-ban.ts";
import { agentBody } from "../analysis/sites/briefs.ts";
import type { Definition, Skill } from "../model/definition.ts";
import { compareRisk, type Verdict } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import { unknownName } from "./unknown-name.ts";

export interface TrialOptions {
  /** The skill, command or agent that would send the brief. */
  readonly host?: string | undefined;
  /** The type of worker that would get it. */
  readonly agent?: string | undefined;
}

/** One brief, judged on the harness where it fares worst. */
export interface Trial {
  readonly text: string;
  readonly worker: Worker;
  readonly harnessTitle: string;
  readonly host: Definition | undefined;
  readonly verdict: Verdict;
  /** How many skills it was compared with. */
  readonly installed: number;
  safeBan(): Ban;
  /** Every skill that scores above zero, best first. */
  rank(): readonly { readonly skill: Skill; readonly score: number }[];
}

/** @throws UserError if none has that name. */
export function definitionNamed<T extends Definition>(name: string, among: readonly T[], noun: string): T {
  const found = among.find((one) => one.name === name) ?? among.find(({ aliases }) => aliases.includes(name));
  if (found) return found;
  throw unknownName(
    noun,
    name,
    among.map((one) => one.name),
  );
}

/** @throws UserError if the host or the agent does not exist. */
export function prepareTrials({ workspace, scopes, judge }: Project, options: TrialOptions): (text: string) => Trial {
  const { skills, agents } = workspace;
  const { agent = null } = options;
  const host = options.host ? definitionNamed(options.host, [...skills, ...agents], "skill or agent") : undefined;
  if (agent !== null && !scopes.isBuiltIn("agent", agent)) definitionNamed(agent, agents, "agent");
  const workers = scopes.workersFor({ agent, host }).map((worker) => {
    // An agent's own definition reaches it with every brief.
    const body = worker.definition && agentBody(worker.definition);
    return { worker, standing: body ? [body.text] : [] };
  });
  return (text) => {
    const worst = workers
      .map(({ worker, standing }) => ({ worker, verdict: judge.judge({ texts: [text, ...standing], worker, host }) }))
      .reduce((a, b) => (compareRisk(b.verdict.risk, a.verdict.risk) > 0 ? b : a));
    const harnessTitle = scopes.titleOf(worst.worker.harness);
    return {
      ...worst,
      text,
      harnessTitle,
      host,
      installed: skills.length,
      safeBan: () => safeBan([{ ...worst, host }], skills),
      rank: () => judge.rank(text),
    };
  };
}

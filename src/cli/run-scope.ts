import { unknownName } from "../engine/unknown-name.ts";
import { bareName } from "../model/definition.ts";
import { UserError } from "../model/errors.ts";
import type { Snapshot } from "../model/scope.ts";
import { listOf } from "../model/wording.ts";
import { agentReport } from "../report/scope-agent.ts";
import { snapshotJson } from "../report/scope-json.ts";
import { scopeTable } from "../report/scope-table.ts";
import type { SurveyFlags } from "./options.ts";
import { choicesOf, surveyFolder, tableStyle } from "./survey.ts";
import { print } from "./terminal.ts";

export interface ScopeFlags extends SurveyFlags {
  readonly agent?: string;
  readonly all?: boolean;
  readonly format: "pretty" | "json";
}

export function runScope(dir: string | undefined, flags: ScopeFlags): void {
  const survey = surveyFolder(dir, flags.harness, choicesOf(flags));
  const { snapshot, title } = survey;
  const isJson = flags.format === "json";
  if (flags.agent === undefined) {
    print(isJson ? snapshotJson(snapshot) : scopeTable(survey, tableStyle(), flags.all));
    return;
  }
  const name = agentMeantBy(flags.agent, snapshot);
  const scope = survey.explain(name);
  const agents = new Map([...snapshot.agents].filter(([key]) => key === name));
  if (isJson) print(snapshotJson({ ...snapshot, agents }, { reasons: scope }));
  else if (scope) print(agentReport(scope, title, tableStyle()));
}

/** A name may leave out its plugin and differ in case, while that leaves no doubt. */
function agentMeantBy(written: string, { agents }: Snapshot): string {
  if (agents.has(written)) return written;
  const names = [...agents.keys()];
  const meant = names.filter((name) =>
    [name, bareName(name)].some((each) => each.toLowerCase() === written.toLowerCase()),
  );
  if (meant.length === 1) return meant[0] as string;
  if (meant.length > 1) throw new UserError(`several agents are named "${written}": ${listOf(meant, 5)}`);
  throw unknownName("agent", written, names);
}

// Both versions read a `permission` map, so that is advised, except where version 2's `permissions` list would undo it.
import { isRecord } from "../../model/collections.ts";
import type { Agent } from "../../model/definition.ts";
import type { Edit } from "../../model/finding.ts";
import { code } from "../../model/wording.ts";
import type { Workspace } from "../../model/workspace.ts";
import { addToMap, appendRow } from "../../parse/field-edits.ts";
import { appendJson } from "../../parse/json-edit.ts";
import type { Advice, WorkerType } from "../adapter.ts";
import { valueAt } from "../values.ts";
import { allowsNesting, type Config } from "./config.ts";
import { agentTool, grantOf } from "./grant.ts";

export const CLOSING_LINE = "permission: {skill: deny}";

/** An effect, or the effects by pattern, in order. */
type Effects = string | readonly (readonly [pattern: string, effect: string])[];

const rowsOf = (action: string, effects: Effects): object[] =>
  (typeof effects === "string" ? [["*", effects]] : effects).map(([resource, effect]) => ({
    action,
    resource,
    effect,
  }));

const rowAsYaml = (row: object): string =>
  `{${Object.entries(row)
    .map(([key, value]) => `${key}: ${value === "*" ? '"*"' : value}`)
    .join(", ")}}`;

function usesList({ agent, name }: WorkerType, config: Config): boolean {
  if (!config.is2) return false;
  if (agent && !agent.inSettings) return "permissions" in agent.definition.fields;
  return config.get("agents") !== undefined && config.get("agent", name) === undefined;
}

/** The sentence that gives an agent these effects for an action. */
export function permit(type: WorkerType, config: Config, action: string, effects: Effects): string {
  const { agent, name } = type;
  const file = agent && !agent.inSettings ? agent.file : undefined;
  if (usesList(type, config)) {
    const rows = rowsOf(action, effects);
    return file
      ? `End \`permissions\` in ${file} with ${rows.map((row) => code(`- ${rowAsYaml(row)}`)).join(" and ")}.`
      : `Add ${code(`"agents": ${JSON.stringify({ [name]: { permissions: rows } })}`)} to opencode.json.`;
  }
  const key = { shell: "bash", subagent: "task" }[action] ?? action;
  const value = typeof effects === "string" ? effects : Object.fromEntries(effects);
  if (!file)
    return `Add ${code(`"agent": ${JSON.stringify({ [name]: { permission: { [key]: value } } })}`)} to opencode.json.`;
  const yaml = `${key}: ${typeof value === "string" ? value : rowAsYaml(value).replace("{*:", '{"*":')}`;
  return agent && "permission" in agent.definition.fields
    ? `Write ${code(yaml)} under \`permission\` in ${file}.`
    : `Add ${code(`permission: {${yaml}}`)} to ${file}.`;
}

function closing({ document, fields, entry, name }: Agent, config: Config, workspace: Workspace): Edit[] | undefined {
  // An agent of another mode is also one that people talk to.
  if (fields.mode !== "subagent" || valueAt(fields.permission, "skill") !== undefined) return undefined;
  const [denial] = rowsOf("skill", "deny") as [object];
  const list = config.is2 && Array.isArray(fields.permissions) ? fields.permissions : undefined;
  // Its author has already said which skills it gets.
  if (list?.some((row) => valueAt(row, "action") === "skill")) return undefined;
  if (!entry) {
    return list
      ? appendRow(document, "permissions", rowAsYaml(denial), denial)
      : addToMap(document, "permission", "skill", "deny");
  }
  const { file, text } = workspace.document(entry.file) ?? {};
  if (!file || !text || typeof fields.permission === "string") return undefined;
  const isUnder = (table: string): boolean => valueAt(workspace.settings(file), table, name) !== undefined;
  const inFile = (edits: ReturnType<typeof appendJson>): Edit[] => edits.map((edit) => ({ file, ...edit }));
  if (config.is2 && isUnder("agents")) {
    if (list) return inFile(appendJson(text, ["agents", name, "permissions"], denial));
    const hasTable = "permission" in fields || "tools" in fields;
    return hasTable ? undefined : inFile(appendJson(text, ["agents", name], [denial], "permissions"));
  }
  if (list || !isUnder("agent")) return undefined;
  return inFile(
    isRecord(fields.permission)
      ? appendJson(text, ["agent", name, "permission"], "deny", "skill")
      : appendJson(text, ["agent", name], { skill: "deny" }, "permission"),
  );
}

export const adviceFor = (config: Config, workspace: Workspace): Advice => ({
  declare: config.is2
    ? "Deny `skill` under `permissions` or `permission`, whichever it has, or allow it to keep the menu."
    : `Write ${code(CLOSING_LINE)}, or \`allow\` to keep the menu.`,
  closeMenu: (type) => permit(type, config, "skill", "deny"),
  closing: ({ definition }) => closing(definition, config, workspace),
  loadSkills: (type, skills) =>
    permit(type, config, "skill", [["*", "deny"], ...skills.map((skill) => [skill, "allow"] as const)]),
  delegate(type) {
    const isOffered = grantOf(type, {}, config).canDelegate.value;
    const depth = config.is2 ? '"experimental": {"subagent_depth": 2}' : '"subagent_depth": 2';
    const steps = [
      isOffered ? [] : permit(type, config, agentTool(config), "allow"),
      allowsNesting(config) ? [] : `Write ${code(depth)} in opencode.json.`,
    ];
    return steps.flat().join(" ");
  },
});

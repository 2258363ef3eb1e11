// OpenCode 2 reads most of what version 1 does, so a project's files often leave the version open.
import { isRecord } from "../../model/collections.ts";
import type { Definition } from "../../model/definition.ts";
import type { Workspace } from "../../model/workspace.ts";
import { valueAt } from "../values.ts";
import { compareVersions } from "../version.ts";
import { readConfig } from "./config.ts";

export const VERSION_1 = "1.19.5";
export const VERSION_2 = "2.2.5";
export const AUTOINVOKE_KEY = "opencode/autoinvoke";

export const isVersion2 = (version: string): boolean => compareVersions(version, "2.0.0") >= 0;

const isOurs = ({ origin, placements }: Definition): boolean =>
  origin === "project" && placements.some(({ harnesses }) => harnesses.length === 0 || harnesses.includes("opencode"));

const hasListOfPermissions = (data: unknown): boolean => Array.isArray(valueAt(data, "permissions"));
const hasMapOfPermissions = (data: unknown): boolean =>
  valueAt(data, "permission") !== undefined || isRecord(valueAt(data, "tools"));

/** A key that only version 2 reads decides. Failing that, one that it has replaced, or an agent that it would not start. */
export function versionIn({ agents, skills, settings }: Workspace): string | undefined {
  const configs = readConfig(settings, [""]).layers.flatMap(({ file, data }) => (file.startsWith("~") ? [] : [data]));
  const ownAgents = agents.filter(isOurs);
  const isNewConfig = (data: Readonly<Record<string, unknown>>): boolean =>
    hasListOfPermissions(data) ||
    isRecord(data.agents) ||
    Array.isArray(data.skills) ||
    valueAt(data, "experimental", "subagent_depth") !== undefined;
  if (
    configs.some(isNewConfig) ||
    ownAgents.some(({ fields }) => hasListOfPermissions(fields)) ||
    skills.some((skill) => valueAt(skill.fields.metadata, AUTOINVOKE_KEY) !== undefined && isOurs(skill))
  ) {
    return VERSION_2;
  }
  const isOldConfig = (data: Readonly<Record<string, unknown>>): boolean =>
    hasMapOfPermissions(data) || "agent" in data || "subagent_depth" in data || isRecord(data.skills);
  const isOldAgent = ({ fields }: Definition): boolean => hasMapOfPermissions(fields) || fields.mode === undefined;
  return configs.some(isOldConfig) || ownAgents.some(isOldAgent) ? VERSION_1 : undefined;
}

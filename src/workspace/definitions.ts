import type { Definition } from "../model/definition.ts";
import type { Document } from "../model/document.ts";
import { baseName, folderOf } from "../model/paths.ts";
import { parseToml } from "../parse/settings.ts";
import type { Candidate } from "./place.ts";

const AGENT_KEYS = ["description", "tools", "model", "mode", "developer_instructions", "inheritCustomizations"];
/** The mark of a template from which skills are made. */
const NAME_TO_FILL_IN = /^name:[ \t]*["']?[<{]/m;
const COMMAND_KEYS = ["description", "allowed-tools", "argument-hint"];

/** YAML reads `[draft]` as a list and `2024` as a number. */
const textOf = (value: unknown): string =>
  typeof value === "string"
    ? value.trim()
    : [value]
        .flat()
        .filter((item) => typeof item === "string" || typeof item === "number")
        .join();

/**
 * Undefined if the file only happens to lie in a folder named `agents` or `commands`.
 * @throws UnreadableFile
 */
export function readDefinition(candidate: Candidate, document: Document, projectName: string): Definition | undefined {
  const { file, kind, harnesses, origin, plugin, insideSkill, isWorkflow } = candidate;
  const fields: Definition["fields"] = file.endsWith(".toml")
    ? Object.assign(Object.create(null), parseToml(file, document.text))
    : document.frontMatter.data;
  if (harnesses.length === 0 && NAME_TO_FILL_IN.test(document.head)) return undefined;
  if (!candidate.certain && !declaresItself(candidate, fields, document)) return undefined;

  // The name of the project's own folder differs from clone to clone, so it is the last resort.
  const fromPath = isWorkflow ? textOf(fields.name) : nameFromPath(candidate, textOf(fields.name) || projectName);
  const name = textOf(fields.name) || fromPath;
  const names = name === fromPath ? [name] : [name, fromPath];
  const aliases = plugin ? [...names, ...names.map((bare) => `${plugin.name}:${bare}`)] : names;
  const description = textOf(fields.description);
  return {
    kind,
    name,
    aliases,
    description,
    file,
    placements: [{ file, harnesses, pathName: fromPath, origin, plugin, insideSkill, isWorkflow }],
    origin,
    plugin,
    fields,
    document,
  };
}

function declaresItself(
  { kind, file, isWorkflow }: Candidate,
  fields: Definition["fields"],
  document: Document,
): boolean {
  if (isWorkflow) return textOf(fields.name) !== "" && textOf(fields.description) !== "";
  if (/(?:^|\/)(?:docs?|website|site)\//.test(file)) return false;
  const keys = kind === "agent" ? AGENT_KEYS : COMMAND_KEYS;
  return (keys.some((key) => key in fields) && !("title" in fields)) || document.frontMatter.problem !== undefined;
}

function nameFromPath({ kind, file, base }: Candidate, rootName: string): string {
  if (kind === "skill" && baseName(file) === "SKILL.md") return baseName(folderOf(file)) || rootName;
  if (baseName(file) === "agent.md" && folderOf(file) !== base) return baseName(folderOf(file));
  const path =
    kind === "command"
      ? file
          .slice(base.length + 1)
          .replace(/\/SKILL\.md$/, "")
          .replaceAll("/", ":")
      : baseName(file);
  return path.replace(/(?:\.agent)?\.(?:md|toml)$/i, "");
}

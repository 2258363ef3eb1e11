import type { Agent, Definition } from "../../model/definition.ts";
import type { IgnoredSetting } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import { ignoredOnAgent, ignoredUserOnly, misspeltUserOnly } from "../ignored-keys.ts";
import { layersOf } from "../layers.ts";
import { entriesOf, valueAt } from "../values.ts";
import { CLOSING_LINE } from "./advice.ts";
import type { Config } from "./config.ts";
import { permissionsOf } from "./permissions.ts";

const TITLE = "OpenCode";

/** @param isVersionStated Otherwise version 2 may be what runs the files of version 1, and it honours more keys. */
export function ignoredSettings(definition: Definition, config: Config, isVersionStated: boolean): IgnoredSetting[] {
  const { kind, name } = definition;
  if (kind === "agent") return [...ignoredPermissions(definition, config), ...keysThatCloseNothing(definition, config)];
  if (config.is2) return kind === "skill" ? misspeltUserOnly(definition, TITLE) : [];
  if (config.get("permission", "skill", name)?.value === "deny") return [];
  const line = code(`"permission": ${JSON.stringify({ skill: { [name]: "deny" } })}`);
  const unlessOn2 = isVersionStated
    ? ""
    : " OpenCode 2 honours the key; if you run that, set `harnessVersion` in briefcheck.json.";
  const found = ignoredUserOnly(definition, `${TITLE} 1`, `Add ${line} to opencode.json.${unlessOn2}`);
  return found.map((setting) => ({ ...setting, doubtful: !isVersionStated }));
}

/** Each version passes over the other's way to write permissions, version 2 only where both are there. */
function ignoredPermissions({ fields, file, name }: Agent, { is2 }: Config): IgnoredSetting[] {
  if (!Array.isArray(fields.permissions)) return [];
  const linesOf = (key: string) => permissionsOf(layersOf([{ file, data: { [key]: fields[key] } }]), true);
  const inForce = (is2 ? ["permissions"] : ["permission", "tools"]).flatMap(linesOf);
  const deniesMore = (key: string): boolean =>
    linesOf(key).some(
      ({ value, tool, pattern }) =>
        !value &&
        !inForce.some(
          (line) => !line.value && [tool, "*"].includes(line.tool) && [pattern, "*"].includes(line.pattern),
        ),
    );
  return (is2 ? ["permission", "tools"] : ["permissions"]).filter(deniesMore).map((key) => ({
    key,
    message: `${TITLE} ${is2 ? `2 ignores ${code(key)} beside \`permissions\`` : "1 ignores `permissions`"}, so ${code(name)} keeps what it denies`,
    help: is2 ? "Move its lines into `permissions`." : `Write its lines as a map, as in ${code(CLOSING_LINE)}.`,
  }));
}

function keysThatCloseNothing(agent: Agent, { is2 }: Config): IgnoredSetting[] {
  const { fields, file, name } = agent;
  const lines = permissionsOf(layersOf([{ file, data: fields }]), is2);
  if (
    lines.some(({ tool, value, reason }) => ["skill", "*"].includes(tool) && !(value && reason.startsWith("`tools`")))
  )
    return [];
  const hasList = is2 && "permissions" in fields;
  const help = hasList ? "Deny `skill` under `permissions`." : `Write ${code(CLOSING_LINE)}.`;
  const found = ignoredOnAgent(agent, ["allowedTools", "disallowedTools"], TITLE, help);
  found.push(...ignoredOnAgent(agent, ["skills"], TITLE, help).map((setting) => ({ ...setting, doubtful: true })));
  const switches = hasList ? [] : entriesOf(fields.tools);
  if (switches.length > 0 && switches.every(([, isOn]) => isOn === true) && valueAt(fields.tools, "skill") !== true) {
    const message = `On ${TITLE} a \`tools\` map that only says \`true\` restricts nothing, so ${code(name)} keeps every tool`;
    found.push({ key: "tools", message, help: 'Put `"*": false` first in the map.', doubtful: true });
  }
  return found;
}

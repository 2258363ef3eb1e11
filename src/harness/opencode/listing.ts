import type { Skill } from "../../model/definition.ts";
import { code } from "../../model/wording.ts";
import type { Found, Listing } from "../adapter.ts";
import { dropped, incomplete, isInHiddenFolder, notASkill, offMenu, onMenu, tooDeep, userOnly } from "../facts.ts";
import { switchOf, valueAt } from "../values.ts";
import { AUTOINVOKE_KEY } from "./versions.ts";

/** A call by name still loads it. */
const unlisted = (name: string, reason: string): Listing => ({ ...offMenu(name, reason), loadable: true });

const undescribed = (name: string, { definition, file }: Found<Skill>): Listing | undefined =>
  definition.description ? undefined : unlisted(name, `${file} has no \`description\``);

export function listingOn1(found: Found<Skill>): Listing {
  const { definition, file, via } = found;
  const { kind, name } = definition;
  if (kind === "command") return notASkill(name);
  if (via === "folder" && !file.endsWith("/SKILL.md"))
    return dropped(name, `OpenCode 1 does not read ${file}`, "Move it to a folder of its own, as `SKILL.md`.");
  // Hidden folders are entered only among other harnesses' skills.
  if (isInHiddenFolder(found) && file.includes("opencode/skill")) return tooDeep(name, found);
  return incomplete(found, ["name"]) ?? undescribed(name, found) ?? onMenu(name, found);
}

export function listingOn2(found: Found<Skill>): Listing {
  const { definition, file, pathName: name } = found;
  if (definition.kind === "command") return notASkill(name);
  if (isInHiddenFolder(found)) return tooDeep(name, found);
  const autoinvoke = switchOf(valueAt(definition.fields.metadata, AUTOINVOKE_KEY));
  if (autoinvoke === false) return unlisted(name, `${file} has ${code(`${AUTOINVOKE_KEY}: false`)}`);
  const manual = autoinvoke ? undefined : userOnly(name, found);
  return manual ? unlisted(name, manual.reason) : (undescribed(name, found) ?? onMenu(name, found));
}

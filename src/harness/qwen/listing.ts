import type { Skill } from "../../model/definition.ts";
import { code } from "../../model/wording.ts";
import type { Found, Listing } from "../adapter.ts";
import { dropped, incomplete, offMenu, onMenu, tooDeep, userOnly, withPluginPrefix } from "../facts.ts";
import type { Layers } from "../layers.ts";
import { stringsOf, textOf, valueAt } from "../values.ts";

const VALID_NAME = /^[\p{L}\p{N}_:.-]+$/u;

/** The first settings file whose list has a name. Lists add up across files, and case does not matter. */
export const fileListing = ({ layers }: Layers, keys: readonly string[], name: string): string | undefined =>
  layers.find(({ data }) =>
    stringsOf(valueAt(data, ...keys)).some((entry) => entry.toLowerCase() === name.toLowerCase()),
  )?.file;

/** @param level Where the skill comes from, as `skills.disabledLevels` calls it. */
export function whySwitchedOff(name: string, level: string, settings: Layers): string | undefined {
  const listedIn = (key: string, entry: string): string | undefined => {
    const file = fileListing(settings, ["skills", key], entry);
    return file && `${file} has ${code(entry)} in \`skills.${key}\``;
  };
  const byDefault = listedIn("enabled", name) ? undefined : listedIn("defaultDisabled", name);
  return listedIn("disabled", name) ?? listedIn("disabledLevels", level) ?? byDefault;
}

export function listingOf(found: Found<Skill>, settings: Layers): Listing {
  const { definition, file, plugin, origin } = found;
  if (definition.kind === "command") return userOnly(found.pathName, found) ?? onMenu(found.pathName, found);
  const name = withPluginPrefix(found, definition.name);
  if (found.groups.length > 0) return tooDeep(name, found);
  const lacking = incomplete(found, ["name", "description"]);
  if (lacking) return lacking;
  if (!VALID_NAME.test(definition.name)) {
    return dropped(name, `${file} has a name that Qwen Code rejects`, "Give it a name of letters, digits and dashes.");
  }
  const off = whySwitchedOff(name, plugin ? "extension" : origin, settings);
  if (off) return offMenu(name, off, "Take that entry out.");
  const tier = settings.get("skills", "listing");
  return (
    userOnly(name, found) ?? {
      ...onMenu(name, found),
      ...(tier?.value === "names" && {
        listed: "name-only",
        reason: `${tier.file} sets \`skills.listing\` to \`names\``,
      }),
      condition:
        stringsOf(definition.fields.paths).length > 0 ? "once a file that its `paths` match is touched" : undefined,
      text: () => [definition.description, textOf(definition.fields.when_to_use)].filter(Boolean).join(" - "),
    }
  );
}

// Which of the installed skills a guard bans.
import { bareName, type Skill } from "../../model/definition.ts";
import type { Guard } from "../../model/verdict.ts";

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

const bansPluginOf = ({ bannedPlugins }: Guard, { plugin }: Skill): boolean =>
  plugin !== undefined && bannedPlugins.some((name) => isSame(name, plugin.name));

/** Whether a guard bans a skill by its name or its plugin. A harness's bundled skill has only a name. */
export function singlesOut(guard: Guard, { name, skill }: { name: string; skill?: Skill | undefined }): boolean {
  const aliases = skill?.aliases ?? [name];
  // `kit:lint` is another plugin's skill, unless this one has no plugin to tell them apart by.
  const isMeant = (written: string): boolean =>
    aliases.some((alias) => isSame(alias, written) || (skill && !skill.plugin && isSame(alias, bareName(written))));
  if (guard.banned.some(isMeant)) return true;
  return skill !== undefined && bansPluginOf(guard, skill) && !guard.allowed.some(isMeant);
}

/**
 * A ban on a plugin's skills is full if the project is that plugin. The skills that its maintainers keep in a
 * harness's folder do not ship with it, so they matter only to a host that is outside the plugin.
 */
export function withinProject(guard: Guard, skills: readonly Skill[], host: Skill | undefined): Guard {
  if (guard.level !== "partial" || guard.bannedPlugins.length === 0) return guard;
  const ships = host !== undefined && bansPluginOf(guard, host);
  const isMaintainers = ({ plugin, placements }: Skill): boolean =>
    ships && !plugin && placements.every(({ harnesses }) => harnesses.length > 0);
  const own = skills.filter((skill) => skill.origin === "project" && skill.kind === "skill" && !isMaintainers(skill));
  return own.length > 0 && own.every((skill) => bansPluginOf(guard, skill)) ? { ...guard, level: "full" } : guard;
}

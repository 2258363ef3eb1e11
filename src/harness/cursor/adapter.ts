import type { Adapter, Context } from "../adapter.ts";
import { isToml, NOT_MARKDOWN, notASkill, onMenu, openGrant, userOnly, yes } from "../facts.ts";
import { ignoredOnAgent, misspeltUserOnly } from "../ignored-keys.ts";
import { alongStartPath, asRules, filesUnder, present } from "../rule-files.ts";
import { stringsOf, switchOf } from "../values.ts";
import { equipmentOf } from "./equipment.ts";

const TITLE = "Cursor";

const inProjectThenHome = (bases: readonly string[], name: string): string[] =>
  ["", "~/"].flatMap((root) => bases.map((base) => `${root}${base}/${name}`));

export const cursor: Adapter = {
  id: "cursor",
  title: TITLE,
  versions: undefined,
  measured: false,
  folders: {
    skills: inProjectThenHome([".cursor", ".agents", ".claude", ".codex"], "skills"),
    commands: [".cursor/commands"],
    agents: inProjectThenHome([".cursor", ".claude", ".codex"], "agents"),
  },
  signs: [".cursor", ".cursor-plugin"],
  namesakes: "unknown",
  loadsByReading: true,
  builtInWorkers: ["generalPurpose", "bash", "browser", "explore"],
  bundledSkills: [],
  builtInCommands: [],
  alsoShips: {
    // Those named by a plain word are left out, since they would excuse a dangling reference on any harness.
    skills: `create-hook create-rule create-skill create-subagent cursor-blame migrate-to-skills review-bugbot
review-security split-to-prs update-cli-config update-cursor-settings`.split(/\s/),
    agents: ["browser-use", "cursor-guide", "shell"],
  },
  open: (context) => ({
    list(found) {
      const { fields, kind, name } = found.definition;
      if (kind === "command") return notASkill(name);
      const condition =
        stringsOf(fields.paths ?? fields.globs).length > 0
          ? "while a file that its `paths` match is in use"
          : undefined;
      // A skill that is off the menu is still a file that a worker can read.
      return { ...(userOnly(name, found) ?? onMenu(name, found)), loadable: true, condition };
    },
    register: (found) => (isToml(found) ? NOT_MARKDOWN : { name: found.definition.name }),
    grant: () => ({
      ...openGrant(`assumed, since the ${TITLE} docs do not say`),
      canLoadSkills: yes("a worker inherits every tool"),
      canDelegate: yes("a direct worker may delegate once more"),
    }),
    ruleFiles: () => asRules(ruleFiles(context)),
    equip: equipmentOf,
    advice: { declare: undefined, closeMenu: () => undefined, loadSkills: () => undefined, delegate: () => undefined },
    ignoredSettings(definition) {
      if (definition.kind !== "agent") return misspeltUserOnly(definition, TITLE);
      const help = `${TITLE} has no key that withholds a tool: write \`readonly: true\` to stop edits, and put a guard in the body.`;
      return ignoredOnAgent(definition, ["tools", "allowedTools", "disallowedTools"], TITLE, help);
    },
  }),
};

function ruleFiles(context: Context): string[] {
  const { files, document } = context.workspace;
  const appliesAlways = (file: string): boolean => switchOf(document(file)?.frontMatter.data.alwaysApply) === true;
  return alongStartPath(context, (at) => [
    ...present(files, [at("AGENTS.md")]),
    ...filesUnder(files, at(".cursor/rules"), ".mdc").filter(appliesAlways),
  ]);
}

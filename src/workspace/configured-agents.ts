// OpenCode's settings can define an agent whole, with its prompt inline or in a file.
import { ADAPTERS } from "../harness/index.ts";
import { PRIMARY_AGENTS } from "../harness/opencode/grant.ts";
import { entriesOf, textOf } from "../harness/values.ts";
import { isRecord, uniqueBy } from "../model/collections.ts";
import type { Agent, Definition } from "../model/definition.ts";
import { folderOf, resolvePath } from "../model/paths.ts";
import type { Workspace } from "../model/workspace.ts";
import { findJsonEntry, findJsonString, JsonPrompt } from "../parse/json-strings.ts";

export const definesAgents = (name: string): boolean => name === "opencode.json" || name === "opencode.jsonc";

/** The key of the agents and that of a prompt, in versions 1 and 2. */
const LAYOUTS = [
  ["agent", "prompt"],
  ["agents", "system"],
] as const;
const FILE_PROMPT = /\{file:([^}~/][^}]*)\}/;

type Reader = Pick<Workspace, "document" | "settings">;

function agentsIn(file: string, { document, settings }: Reader): Agent[] {
  const [whole, data] = [document(file), settings(file)];
  if (!whole || !data) return [];
  return LAYOUTS.flatMap(([table, promptKey]) =>
    entriesOf(data[table]).flatMap(([name, fields]): Agent[] => {
      const entry = findJsonEntry(whole, [table, name]);
      if (!entry || !isRecord(fields) || PRIMARY_AGENTS.includes(name)) return [];
      const prompt = textOf(fields[promptKey]);
      // Without a prompt, the entry only tunes the built-in worker.
      if (prompt === "" && ADAPTERS.opencode.builtInWorkers.includes(name)) return [];
      const link = FILE_PROMPT.exec(prompt)?.[1];
      const linked = link && resolvePath(folderOf(file), link.trim());
      const inline = findJsonString(whole, [table, name, promptKey]) ?? { start: entry.start, end: entry.start };
      const body = (linked && document(linked)) || new JsonPrompt(whole, [table, name], inline);
      const place = { origin: "project", plugin: undefined } as const;
      return [
        {
          ...place,
          kind: "agent",
          name,
          aliases: [name],
          description: textOf(fields.description),
          file: body.file,
          placements: [{ ...place, file, harnesses: ["opencode"], pathName: name, inSettings: true }],
          fields: Object.assign(Object.create(null), fields, { name }),
          document: body,
          entry: whole.spanOf(entry),
        },
      ];
    }),
  );
}

/** An entry that has the name of an agent's file only adds settings to that agent. */
export function configuredAgents(files: readonly string[], reader: Reader, defined: readonly Definition[]): Agent[] {
  const mayBeOpenCodes = ({ kind, origin, placements }: Definition): boolean =>
    kind === "agent" &&
    origin === "project" &&
    placements.some(({ harnesses }) => harnesses.length === 0 || harnesses.includes("opencode"));
  const taken = new Set(files.length > 0 ? defined.filter(mayBeOpenCodes).flatMap(({ aliases }) => aliases) : []);
  return uniqueBy(
    files.flatMap((file) => agentsIn(file, reader)).filter(({ name }) => !taken.has(name)),
    ({ name }) => name,
  );
}

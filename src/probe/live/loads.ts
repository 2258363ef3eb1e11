// Which skills a model's tool call would put before it.
import { filesPrintedBy } from "../../audit/shell-reads.ts";
import { commandsIn } from "../../harness/codex/transcript.ts";
import type { ModelRequest, ToolCall } from "../../harness/model-request.ts";
import type { ProbeRecipe } from "../../harness/probe-recipe.ts";
import { rowOf, textOf } from "../../harness/transcript.ts";

const ANY_NAME = "any-skill";
const FILE_TOOL = /^(?:read|view)/i;
const SKILL_FILE = /(?:^|\/)([^/]+)\/SKILL\.md$/i;

function filesOpenedBy({ name, input }: ToolCall): string[] {
  if (typeof input === "string") return filesPrintedBy(commandsIn(input));
  if (FILE_TOOL.test(name)) return Object.values(input).map(textOf);
  return filesPrintedBy(textOf(input.command ?? input.cmd), textOf(input.workdir));
}

/** Gives the names that a call loads with the skill tool, or the folders of the skill files that it reads. */
export function skillsCalledFor(recipe: ProbeRecipe, request: ModelRequest): (call: ToolCall) => string[] {
  const sample = recipe.load(ANY_NAME, request);
  const [key] = Object.entries(rowOf(sample?.input)).find(([, value]) => value === ANY_NAME) ?? [];
  const isOffered = recipe.read(request).canLoadSkills;
  return (call) =>
    key && call.name === sample?.name
      ? isOffered
        ? [textOf(rowOf(call.input)[key]).trim().replace(/^\//, "")]
        : []
      : filesOpenedBy(call).flatMap((path) => SKILL_FILE.exec(path)?.[1] ?? []);
}

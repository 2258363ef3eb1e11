import {
  code,
  type Definition,
  folderOf,
  groupBy,
  indexBy,
  matchesOf,
  memo,
  type Problem,
  type Project,
  type Range,
  resolvePath,
  searchOf,
  spanIn,
  type TextPlace,
  usageAt,
  type Variable,
  type WorkerText,
  weakMemo,
} from "../../src/engine/rule-api.ts";
import { fixFor } from "./fix.ts";

/** `$NAME`, `${NAME}` or `${NAME:-default}`, and the path after it. */
const USE = /(\$(?:([A-Z][A-Z_]+)\b|\{([A-Z_]+)(:-[^{}\n]*)?\}))"?(\/[\w./-]*\w)?/g;

/** "Topic: $ARGUMENTS", as a command has it. */
const AS_INPUT = /(?:^|: |:\*\* )\$ARGUMENTS\.?$/m;

interface Use extends Range {
  readonly variable: Variable;
  readonly written: string;
  readonly path: string | undefined;
}

/** A brief is read as part of the file that holds it. */
function placeOf({ document, owner }: WorkerText): TextPlace {
  return owner && owner.file === document.file ? owner : "opened file";
}

const usageOf = searchOf("variable", ({ outline }, start: number) => {
  const usage = usageAt(outline(), start);
  return (
    usage && { verb: usage.verb, isInput: usage.passage.kind === "paragraph" && AS_INPUT.test(usage.sentence.text) }
  );
});

/** Of one plugin's skills, the folders in which a path may start. */
const skillFoldersFor = weakMemo(({ skills, files }: Project["workspace"]) =>
  memo((plugin: Definition["plugin"]) => {
    const folders = skills.filter((skill) => skill.plugin === plugin).map(({ file }) => folderOf(file));
    const byEntry = indexBy(folders, (folder) => files.list(folder).map(({ name }) => name));
    return (path: string): string[] =>
      /\/[./]/.test(path) ? folders : (byEntry.get(path.split("/")[1] as string) ?? []);
  }),
);

/** A text about plugins names the variable too, with a path that is only an example. */
function isMeant(source: WorkerText, { variable, path, start }: Use, { workspace }: Project): boolean {
  const usage = usageOf(source, start);
  if (!usage) return false;
  if (variable.standsFor === "arguments") return source.form === "agent-body" && usage.isInput;
  if (path === undefined) return false;
  const { file } = source.document;
  const folders = file.split("/").map((_, depth, parts) => parts.slice(0, depth).join("/"));
  const skills = (): string[] => skillFoldersFor(workspace)(source.owner?.plugin)(path);
  const isThere = (folder: string): boolean => workspace.files.kind(resolvePath(folder, path) ?? "") !== undefined;
  return /^(?:read|run|load|follow|execute)$/.test(usage.verb ?? "") || [...folders, ...skills()].some(isThere);
}

function helpFor({ variable }: Use, source: WorkerText, place: TextPlace): string {
  const { written, standsFor } = variable;
  if (variable.isReplacedIn(place)) return `Write ${code(written)}, the only form that is replaced.`;
  if (standsFor === "arguments") return "Refer to the task in the prompt, and pass the arguments there.";
  if (place === "opened file")
    return "Leave a slot for the path, and fill it from the skill's own file, where it is replaced.";
  if (standsFor === "skill folder" && source.owner?.plugin)
    return `Write the path from the plugin's folder: ${code(`\${CLAUDE_PLUGIN_ROOT}/skills/NAME/…`)}.`;
  return "Write the path from the project's root.";
}

/** The text sets or tests the variable, or its parent is told to fill it in. */
function isSeenTo({ name }: Variable, { text, owner, document }: WorkerText): boolean {
  if (new RegExp(`\\b${name}=|-[nz] "?\\$\\{?${name}`).test(text)) return true;
  const lines = owner && owner.document !== document ? owner.document.text.split("\n") : [];
  return lines.some((line) => /substitut|replac|resolv|expand|absolute/i.test(line) && /CLAUDE_|paths?\b/.test(line));
}

/** The variables that reach a worker as they are written. */
export function* unreplacedVariables(
  source: WorkerText,
  variables: readonly Variable[],
  project: Project,
): Iterable<Problem> {
  const place = placeOf(source);
  const uses = matchesOf(USE, source.text).flatMap(
    ({ index: start, 1: written = "", 2: bare, 3: braced, 4: fallback, 5: path }): Use[] => {
      const variable = variables.find(({ name }) => name === (bare ?? braced));
      const isReplaced = variable?.written === written && variable.isReplacedIn(place);
      // A default is a way out.
      return variable && !isReplaced && !fallback
        ? [{ variable, written, path, start, end: start + written.length }]
        : [];
    },
  );
  for (const [written, all] of groupBy(uses, (use) => use.written)) {
    const [first] = all.filter((use) => isMeant(source, use, project));
    if (!first) continue;
    const { variable } = first;
    if (isSeenTo(variable, source)) continue;
    const isMisspelt = variable.isReplacedIn(place);
    const where =
      place === "opened file"
        ? "a file that is opened with a tool"
        : `${place.plugin ? "a plugin's" : "a project's"} ${place.kind}`;
    // A worker still finds its task in the prompt, so unreplaced arguments do little harm.
    const isSure = source.form === "agent-body" && (isMisspelt || variable.standsFor === "skill folder");
    yield {
      ...spanIn(source, first),
      severity: isSure ? "error" : variable.standsFor === "arguments" ? "note" : "warning",
      message: `${code(written)} is not replaced ${isMisspelt ? "without braces" : `in ${where}`}${variable.standsFor === "arguments" ? "" : ", and is not set in the worker's shell"}`,
      help: helpFor(first, source, place),
      key: written,
      ...(isMisspelt && {
        fix: fixFor(
          source,
          `Write ${code(variable.written)}`,
          all.filter(({ path }) => path).map((use) => ({ ...use, text: variable.written })),
        ),
      }),
    };
  }
}

import { isRecord } from "../../model/collections.ts";

type Row = Readonly<Record<string, unknown>>;

/** A program that owns the git hooks, and would replace one of ours. */
export interface HookManager {
  /** Also its command: `NAME install` makes git call it. */
  readonly name: string;
  /** Found in the git hook that it installs. */
  readonly signature: string;
  readonly files: readonly string[];
  /** What to add to its file. */
  snippet(command: string): string;
  /** The commands that its file runs before every commit. */
  commandsIn(config: Row): string[];
}

const rowOf = (value: unknown): Row => (isRecord(value) ? value : {});
const rowsOf = (value: unknown): Row[] => (Array.isArray(value) ? value.map(rowOf) : []);

function preCommitCommands(config: Row): string[] {
  const isForCommits = (stages: unknown): boolean =>
    !Array.isArray(stages) || stages.some((stage) => stage === "pre-commit" || stage === "commit");
  return rowsOf(config.repos).flatMap(({ repo, hooks }) =>
    rowsOf(hooks)
      .filter(({ stages }) => isForCommits(stages ?? config.default_stages))
      .map(({ id, entry, args }) => {
        const published = repo !== "local" && id === "briefcheck" ? "briefcheck check" : "";
        return [entry ?? published, args ?? []].flat().join(" ");
      }),
  );
}

function lefthookCommands(config: Row): string[] {
  const isAlways = ({ skip, only, glob, files }: Row): boolean => !skip && !only && !glob && !files;
  const below = (step: Row): string[] => {
    if (!isAlways(step)) return [];
    const steps = [...Object.values(rowOf(step.commands)), ...rowsOf(step.jobs), ...rowsOf(rowOf(step.group).jobs)];
    const own = typeof step.run === "string" ? [`${step.root ? `cd ${step.root} && ` : ""}${step.run}`] : [];
    return [...own, ...steps.map(rowOf).flatMap(below)];
  };
  return below(rowOf(config["pre-commit"]));
}

const yamlText = (text: string): string => (/['"#:]/.test(text) ? JSON.stringify(text) : text);

const lefthookFiles = (...endings: string[]): string[] =>
  ["lefthook", ".lefthook", ".config/lefthook"].flatMap((stem) => endings.map((ending) => `${stem}.${ending}`));

export const HOOK_MANAGERS: readonly HookManager[] = [
  {
    name: "pre-commit",
    signature: "--hook-type=pre-commit",
    commandsIn: preCommitCommands,
    files: [".pre-commit-config.yaml"],
    snippet: (command) =>
      [
        "- repo: local",
        "  hooks:",
        "    - id: briefcheck",
        "      name: briefcheck",
        `      entry: ${yamlText(command)}`,
        "      language: system",
        "      pass_filenames: false",
        "      always_run: true",
      ].join("\n"),
  },
  {
    name: "lefthook",
    signature: "lefthook",
    commandsIn: lefthookCommands,
    files: lefthookFiles("yml", "yaml"),
    snippet: (command) => `pre-commit:\n  commands:\n    briefcheck:\n      run: ${yamlText(command)}`,
  },
  {
    name: "lefthook",
    signature: "lefthook",
    commandsIn: lefthookCommands,
    files: lefthookFiles("json", "jsonc"),
    snippet: (run) => `"pre-commit": ${JSON.stringify({ commands: { briefcheck: { run } } }, null, 2)}`,
  },
  {
    name: "lefthook",
    signature: "lefthook",
    commandsIn: lefthookCommands,
    files: lefthookFiles("toml"),
    snippet: (command) => `[pre-commit.commands.briefcheck]\nrun = ${JSON.stringify(command)}`,
  },
];

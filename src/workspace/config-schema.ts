import * as v from "valibot";
import { RULE_IDS, SEVERITIES } from "../model/finding.ts";
import { HARNESS_IDS } from "../model/harness.ts";

const optional = <T extends v.GenericSchema>(schema: T, text: string) =>
  v.optional(v.pipe(schema, v.description(text)));
const texts = () => v.array(v.string());
const score = () => v.pipe(v.number(), v.minValue(0), v.maxValue(1));
const levels = () => v.strictObject(v.entriesFromList(RULE_IDS, v.optional(v.picklist(["off", ...SEVERITIES]))));

/** Built on demand, since most runs have no config file. */
export const configSchema = () =>
  v.strictObject({
    $schema: v.optional(v.string()),
    version: optional(v.literal(1), "The version of this file's format."),
    harness: optional(v.picklist(HARNESS_IDS), "Judge every site on this harness."),
    harnessVersion: optional(v.string(), "The version of that harness; the newest measured one by default."),
    failOn: optional(v.picklist(SEVERITIES), "The lowest severity that makes the exit status 1."),
    exclude: optional(texts(), "Files to leave out, in .gitignore syntax."),
    folders: optional(
      v.strictObject({ skills: v.optional(texts()), commands: v.optional(texts()), agents: v.optional(texts()) }),
      "Further folders whose Markdown files are skills, commands or agents.",
    ),
    installedElsewhere: optional(
      texts(),
      "Names of skills and agents that come from outside the project; * matches any text.",
    ),
    rules: optional(levels(), "A severity, or off, for each rule."),
    overrides: optional(
      v.array(v.strictObject({ paths: texts(), rules: levels() })),
      "Severities for some paths, in .gitignore syntax. The last match wins.",
    ),
    thresholds: optional(
      v.strictObject({
        weak: optional(score(), "The score from which a brief matches a skill."),
        strong: optional(score(), "The score from which a match is high risk."),
        collision: optional(score(), "The score from which two descriptions collide."),
      }),
      "Scores from 0 to 1 that replace the calibrated ones.",
    ),
    listingBudget: optional(
      v.pipe(v.number(), v.integer(), v.minValue(1)),
      "The size of the skill listing in characters. By default, what the harness gives its default model.",
    ),
    guard: optional(v.string(), "The guard that --fix and the hook add to a brief."),
    hook: optional(
      v.strictObject({ strict: optional(v.boolean(), "Add the guard to every brief that lacks one.") }),
      "Settings for `briefcheck hook`.",
    ),
    expect: optional(
      v.record(
        v.string(),
        v.strictObject({
          skills: optional(texts(), "The only skills that the agent may be shown."),
          canLoadSkills: v.optional(v.boolean()),
          canDelegate: v.optional(v.boolean()),
        }),
      ),
      "What each agent may see. `briefcheck probe` fails when the real harness shows more.",
    ),
  });

export type Config = v.InferOutput<ReturnType<typeof configSchema>>;

import { recent } from "../../model/lazy.ts";
import type { Guard } from "../../model/verdict.ts";
import { CUES } from "./cues.ts";
import { bansAllSkills, type PlacedStatement, statementsOf } from "./read-text.ts";

const namesOf = (statements: readonly PlacedStatement[]): string[] => [
  ...new Set(statements.flatMap(({ names }) => names)),
];

const NO_GUARD: Guard = {
  level: "none",
  sentences: [],
  allowed: [],
  banned: [],
  bannedPlugins: [],
  bansSpawning: false,
};

export function guardOf(statements: readonly PlacedStatement[]): Guard {
  if (statements.length === 0) return NO_GUARD;
  const bans = statements.filter((statement) => statement.bans);
  const total = bans.filter(bansAllSkills);
  const [first] = total;

  // "No other skill" spares each one that the brief asks for. Any ban spares those that are permitted after it.
  const spares = total.some(({ others }) => others) ? 0 : (first?.sentence.start ?? Infinity);
  const spared = statements.filter(
    ({ bans, reach, sentence }) => !bans && reach === "named" && sentence.start >= spares,
  );
  return {
    level: first ? "full" : bans.length > 0 ? "partial" : "none",
    sentences: [...new Set(bans.map(({ sentence }) => sentence))],
    allowed: namesOf([...total, ...spared]),
    banned: namesOf(bans.filter(({ reach }) => reach === "named")),
    bannedPlugins: namesOf(bans.filter(({ reach }) => reach === "some")).map((name) => name.replace(/:\*$/, "")),
    bansSpawning: bans.some(({ about }) => about === "workers"),
  };
}

// `--staged` and `--fix` read the same briefs more than once.
const statementsIn = recent((text) => statementsOf(text, CUES));

/** Reads the guard in a brief. */
export const readGuard = (text: string): Guard => guardOf(statementsIn(text));

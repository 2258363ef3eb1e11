import { computation } from "../../model/cache.ts";
import { recent } from "../../model/lazy.ts";
import type { Guard } from "../../model/verdict.ts";
import { type PlacedStatement, statementsOf } from "./read.ts";

const namesOf = (statements: readonly PlacedStatement[]): string[] => [
  ...new Set(statements.flatMap(({ names }) => names)),
];

export function guardOf(statements: readonly PlacedStatement[]): Guard {
  const bans = statements.filter((statement) => statement.bans);
  const bansOn = (what: PlacedStatement["on"]): PlacedStatement[] => bans.filter(({ on }) => on === what);
  const total = bansOn("all");
  // "No other skill" spares each one that the brief asks for. Any ban spares those that are permitted after it.
  const spares = total.some(({ isOthers }) => isOthers) ? 0 : (total[0]?.sentence.start ?? Infinity);
  const spared = statements.filter(({ bans, on, sentence }) => !bans && on === "named" && sentence.start >= spares);
  return {
    level: total.length > 0 ? "full" : bans.length > 0 ? "partial" : "none",
    sentences: [...new Set(bans.map(({ sentence }) => sentence))],
    allowed: namesOf([...total, ...spared]),
    banned: namesOf(bansOn("named")),
    bannedPlugins: namesOf(bansOn("plugin")),
    bansSpawning: bansOn("workers").length > 0,
  };
}

/** Reads the guard in a brief. `--staged` and `--fix` read the same briefs more than once. */
export const readGuard = recent((text): Guard => guardOf(statementsOf(text)));

export const GUARD = computation("guard", readGuard);

import { guardText } from "../analysis/safe-ban.ts";
import { ENFORCE_GUARD, NAME_SKILLS } from "../engine/fix/remedy.ts";
import type { Trial } from "../engine/try.ts";
import type { Match } from "../model/verdict.ts";
import { code, listOf, plural } from "../model/wording.ts";
import { evidence } from "./evidence.ts";
import { matchJson } from "./json.ts";
import { beside, wrap } from "./layout.ts";
import { scoreLimits } from "./score-limits.ts";
import { oneLine, type Style } from "./text.ts";
import { GUARD_WORDS, paint, riskLabel } from "./words.ts";

const WITH_EVIDENCE = 3;
const MOST_MATCHES = 10;
const CLOSEST_SHOWN = 3;
const NEXT_MARGIN = 6;

/** One line of `try --batch`. */
export const trialSummary = ({ verdict, rank }: Trial) => ({
  guard: verdict.guard.level,
  risk: verdict.risk,
  ranking: rank().map(({ skill, score }) => ({ skill: skill.name, score })),
});

export const trialJson = (trial: Trial) => ({
  version: 1,
  host: trial.host?.name ?? null,
  agent: trial.worker.name,
  harness: trial.worker.harness,
  handoff: trial.verdict.handoff,
  matches: trial.verdict.matches.map(matchJson),
  ...trialSummary(trial),
});

function standingOf({ strength, isHost, intended, visible, bundled, catchAll }: Match): string {
  const notes = [
    intended ? "intended" : !(catchAll && strength === "weak") && `${strength} match`,
    isHost && "its own host",
    bundled && "bundled with the harness",
    catchAll && "claims every task",
    !visible && "not on this worker's menu",
  ];
  return notes.filter(Boolean).join(" · ");
}

function matchLines({ verdict: { matches, text } }: Trial, style: Style): string[] {
  const { colors } = style;
  const lines = matches.slice(0, MOST_MATCHES).flatMap((match, place) => {
    const score = match.risk === "none" ? match.score.toFixed(2) : paint(match.risk, match.score.toFixed(2), colors);
    const heading = `${score}  ${colors.bold(oneLine(match.name))} ${colors.dim(`· ${standingOf(match)}`)}`;
    const isShown = place < WITH_EVIDENCE && match.risk !== "none" && match.terms.length > 0;
    return isShown ? [heading, ...evidence(text, match, style, "      "), ""] : [heading];
  });
  if (matches.length > MOST_MATCHES) lines.push(colors.dim(`and ${matches.length - MOST_MATCHES} more`));
  return lines.at(-1) ? [...lines, ""] : lines;
}

function remarksOn({ verdict, text, worker, host, rank, installed }: Trial): string[] {
  const remarks: string[] = [];
  if (verdict.handoff) remarks.push(`The brief sends the worker to the file of its host, ${code(host?.name ?? "")}.`);
  if (!worker.canLoadSkills) {
    remarks.push(`This worker cannot load skills${worker.canDelegate ? ", but it can start one that can" : ""}.`);
  }
  if (installed === 0) remarks.push("No skills are installed here, so only the guard and bundled skills were checked.");
  else if (verdict.matches.length === 0) {
    const closest = rank()
      .slice(0, CLOSEST_SHOWN)
      .map(({ skill, score }) => `${code(skill.name)} (${score.toFixed(2)})`);
    remarks.push(
      `No match among ${plural(installed, "skill")}.${closest.length > 0 ? ` Closest: ${listOf(closest)}.` : ""}`,
    );
  }
  return [...remarks, ...scoreLimits(text, "prompt")];
}

function nextStep(trial: Trial, wording: string | undefined): string | undefined {
  const { verdict, worker } = trial;
  if (verdict.handoff) return "Give the worker only its own steps, in the brief or in a file of their own.";
  if (!worker.canLoadSkills || verdict.risk === "none") return undefined;
  const ban = trial.safeBan();
  const closeMenu = ban.kind === "total" ? worker.howToCloseMenu : undefined;
  const guard = guardText(ban, wording);
  if (verdict.guard.level === "full") return closeMenu ?? ENFORCE_GUARD;
  return (worker.definition && closeMenu) || (guard ? `Add a guard to the brief, such as: ${guard}` : NAME_SKILLS);
}

/** `wording` is the project's own guard, if it has one. */
export function trialReport(trial: Trial, style: Style, wording?: string): string {
  const { colors, width } = style;
  const { verdict, worker, host } = trial;
  const launch = oneLine(`${host ? `${host.name} → ` : ""}${worker.name} on ${trial.harnessTitle}`);
  const lines = [
    `${riskLabel(verdict.risk, colors)} ${colors.dim(`· ${launch} · ${GUARD_WORDS[verdict.guard.level]}`)}`,
    "",
    ...matchLines(trial, style),
    ...remarksOn(trial).flatMap((remark) => wrap(oneLine(remark), width)),
    ...beside("next", colors.green, NEXT_MARGIN, nextStep(trial, wording) ?? "", width),
  ];
  return `${lines.join("\n").trimEnd()}\n`;
}

import type { Explanation, Weighing } from "../engine/explain-place.ts";
import type { JudgedLaunch, JudgedSite, Match } from "../model/verdict.ts";
import { code, listOf } from "../model/wording.ts";
import { siteJson } from "./json.ts";
import { padEnd, truncate, wrap } from "./layout.ts";
import { scoreLimits } from "./score-limits.ts";
import { oneLine, type Style } from "./text.ts";
import { GUARD_WORDS, placeOf, riskLabel, routeOf } from "./words.ts";

const FEATURES_SHOWN = 4;
const MATCHES_SHOWN = 5;
const SITES_SHOWN = 3;
const MARGIN = 12;

const VERDICTS = { site: "is a site", unsure: "was not judged", none: "is no site" } as const;
const STEPS = {
  sentence: "Its words order a launch",
  site: "It is a site of its own, and no summary or sample",
} as const;

export const explanationJson = ({ sites, ...rest }: Explanation) => ({
  version: 1,
  ...rest,
  sites: sites.map(siteJson),
});

const row = (label: string, text: string, { colors, width }: Style): string[] =>
  wrap(text, width - MARGIN).map((line, at) => `  ${colors.dim(padEnd(at === 0 ? label : "", MARGIN - 2))}${line}`);

function weighingLines({ step, text, probability, cut, features }: Weighing, style: Style): string[] {
  const side = (label: string, some: Weighing["features"]): string[] =>
    some.length === 0
      ? []
      : row(
          label,
          some
            .slice(0, FEATURES_SHOWN)
            .map(({ feature, weight }) => `${oneLine(feature.replace(":", ": "))} (${weight.toFixed(1)})`)
            .join(", "),
          style,
        );
  return [
    `${STEPS[step]}: ${probability.toFixed(2)}, where ${cut} is needed.`,
    ...(step === "sentence" ? row("words", truncate(oneLine(text), 2 * (style.width - MARGIN) - 10), style) : []),
    ...side(
      "for",
      features.filter(({ weight }) => weight > 0),
    ),
    ...side("against", features.filter(({ weight }) => weight < 0).reverse()),
    "",
  ];
}

function partsText({ name, contributions }: Match): string {
  const parts = contributions().map(({ feature, logOdds }) => `${feature} (${logOdds.toFixed(1)})`);
  return `${code(oneLine(name))}, in log-odds: ${parts.join("; ")}`;
}

function matchText({ name, score, strength, terms, isHost, intended, visible, risk }: Match): string {
  const standing = intended
    ? "the brief asks for it"
    : visible
      ? `${strength} match, ${risk === "none" ? "no" : risk} risk`
      : "not on this worker's menu";
  return `${score.toFixed(2)} ${code(oneLine(name))}${isHost ? ", its own host" : ""}: ${standing}${terms.length > 0 ? ` (${terms.slice(0, 6).join(", ")})` : ""}`;
}

/** What the risk of one worker rests on. Names stand in backticks. */
export function groundsOfRisk({ worker, verdict, briefs }: JudgedLaunch): { label: string; lines: string[] }[] {
  const places = briefs.map((brief) => `${placeOf(brief)}${brief.doubt ? ` (${brief.doubt})` : ""}`);
  const matches = verdict.matches.slice(0, MATCHES_SHOWN).map(matchText);
  const powers = `${worker.canLoadSkills ? "can" : "cannot"} load skills, and ${worker.canDelegate ? "can" : "cannot"} start workers`;
  const limits = new Set(
    briefs.flatMap(({ text, form }) => scoreLimits(text, form === "agent-body" ? "persona" : "prompt")),
  );
  return [
    { label: "brief", lines: [oneLine(listOf(places)) || "none is written, so the order's own words are scored"] },
    { label: "worker", lines: [powers] },
    { label: "guard", lines: [GUARD_WORDS[verdict.guard.level]] },
    ...(verdict.handoff
      ? [{ label: "hand-off", lines: ["the worker is sent to its host's own file, which is always a high risk"] }]
      : []),
    { label: "matches", lines: matches.length > 0 ? matches : ["no skill's description is close"] },
    ...verdict.matches
      .slice(0, 1)
      .flatMap((match) => (match.score > 0 ? { label: "score", lines: [partsText(match)] } : [])),
    ...(limits.size > 0 ? [{ label: "limits", lines: [...limits] }] : []),
  ];
}

const riskLines = (site: JudgedSite, launch: JudgedLaunch, style: Style): string[] => [
  `${riskLabel(launch.verdict.risk, style.colors)} · ${oneLine(placeOf(site))} · ${routeOf(site, launch)}`,
  ...groundsOfRisk(launch).flatMap(({ label, lines }) =>
    lines.flatMap((text, at) => row(at === 0 ? label : "", text, style)),
  ),
  "",
];

export function explanationReport(
  { file, line, verdict, reason, weighings, sites }: Explanation,
  style: Style,
): string {
  const isMissed = verdict !== "site" && sites.length === 0;
  return [
    `${style.colors.bold(`${oneLine(file)}:${line} ${VERDICTS[verdict]}`)}: ${reason}.`,
    "",
    ...weighings.flatMap((weighing) => weighingLines(weighing, style)),
    ...sites.slice(0, SITES_SHOWN).flatMap((site) => riskLines(site, site.worst, style)),
    ...(isMissed ? ["If a worker is started here, put `<!-- briefcheck-brief -->` above its brief.", ""] : []),
  ].join("\n");
}

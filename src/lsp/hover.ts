import { type Hover, MarkupKind } from "vscode-languageserver";
import type { Project } from "../analysis/project.ts";
import { nameAt } from "../analysis/references/name-at.ts";
import { explainPlace } from "../engine/explain-place.ts";
import type { Definition } from "../model/definition.ts";
import type { JudgedLaunch, JudgedSite } from "../model/verdict.ts";
import { code, listOf, plural } from "../model/wording.ts";
import { groundsOfRisk } from "../report/explanation.ts";
import { createStyle, oneLine } from "../report/text.ts";
import { placeOf, riskLabel, routeOf } from "../report/words.ts";
import type { Client } from "./client.ts";
import type { Cursor } from "./view.ts";

const SECTIONS_SHOWN = 3;
const NAMES_SHOWN = 8;
const CLOSEST_SHOWN = 3;

interface Section {
  readonly title: string;
  readonly subtitle: string;
  readonly rows: readonly { readonly label: string; readonly lines: readonly string[] }[];
}

const aboutDefinition = ({ name, kind, file, description }: Definition): Section => ({
  title: name,
  subtitle: `${kind} in ${file}`,
  rows: description ? [{ label: "description", lines: [description] }] : [],
});

function sightOf({ workspace: { skills } }: Project, { worker }: JudgedLaunch): string[] {
  const names = (some: readonly { name: string }[]): string =>
    listOf([...new Set(some.map(({ name }) => code(name)))], NAMES_SHOWN);
  const listed = skills.filter((skill) => worker.sight(skill).listed !== "hidden");
  const share = `${listed.length} of ${plural(skills.length, "skill")}`;
  return [
    listed.length > 0 ? `${share}: ${names(listed)}` : "none of the installed skills",
    ...(worker.canLoadSkills && worker.bundled.length > 0
      ? [`bundled with its harness: ${names(worker.bundled)}`]
      : []),
    ...(worker.preloaded.length > 0 ? [`preloaded: ${names(worker.preloaded)}`] : []),
  ];
}

function aboutSite(project: Project, site: JudgedSite): Section {
  const { worst, launches } = site;
  const { matches, text } = worst.verdict;
  const closest = (matches.some(({ catchAll }) => !catchAll) ? [] : project.judge.rank(text || site.directive))
    .slice(0, CLOSEST_SHOWN)
    .map(({ skill, score }) => `${score.toFixed(2)} ${code(skill.name)}`);
  const others = launches.filter((launch) => launch !== worst);
  const rows = [
    ...groundsOfRisk(worst),
    { label: "closest", lines: closest },
    { label: "sees", lines: sightOf(project, worst) },
    {
      label: "other workers",
      lines: others.map(
        ({ agent, worker, verdict, briefs: [brief] }) =>
          `${code(agent ?? worker.name)}${brief ? ` at ${placeOf(brief)}` : ""}: ${riskOf(verdict)}`,
      ),
    },
  ];
  return { title: riskOf(site), subtitle: routeOf(site, worst), rows: rows.filter(({ lines }) => lines.length > 0) };
}

const riskOf = ({ risk }: Pick<JudgedSite, "risk">): string => riskLabel(risk, createStyle(false, 0).colors);

/** A user's words stay words: no link, image or HTML, which an editor would fetch or draw. */
const escaped = (text: string): string =>
  oneLine(text).replace(/`[^`]+`(?!`)|[\\`*_[\]<>&~|]/g, (found) => (found.length > 1 ? found : `\\${found}`));

function render({ title, subtitle, rows }: Section, isMarkdown: boolean): string {
  const text = isMarkdown ? escaped : oneLine;
  const strong = (words: string): string => (isMarkdown ? `**${escaped(words)}**` : oneLine(words));
  const items = rows.map(({ label, lines }) =>
    lines.length === 1
      ? `- ${label}: ${text(lines[0] as string)}`
      : [`- ${label}:`, ...lines.map((line) => `  - ${text(line)}`)].join("\n"),
  );
  return `${strong(title)} · ${text(subtitle)}\n\n${items.join("\n")}`.trimEnd();
}

/** What the name under the cursor is, and what is known of the launch around it. */
export function hoverAt({ view, document, offset }: Cursor, client: Client): Hover | null {
  const { project } = view.result;
  const named = nameAt(view.workspace, document, offset)?.definitions ?? [];
  const { sites, verdict, reason } = explainPlace(project, document.file, document.lineAt(offset));
  const sections: Section[] = [
    ...named.slice(0, SECTIONS_SHOWN).map(aboutDefinition),
    ...sites.slice(0, SECTIONS_SHOWN).map((site) => aboutSite(project, site)),
    ...(verdict === "unsure"
      ? [{ title: "not judged", subtitle: `this may launch a worker, but ${reason}`, rows: [] }]
      : []),
  ];
  if (sections.length === 0) return null;
  const isMarkdown = client.textDocument?.hover?.contentFormat?.includes(MarkupKind.Markdown) ?? false;
  const value = sections.map((section) => render(section, isMarkdown)).join("\n\n---\n\n");
  return { contents: { kind: isMarkdown ? MarkupKind.Markdown : MarkupKind.PlainText, value } };
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { HookFormat } from "../../harness/hook-events.ts";
import type { Supervised } from "../../hook/context.ts";
import { END_CHARS, type Session } from "../../hook/session.ts";
import { append, digest, homeOf, readRecords } from "../../hook/store.ts";
import { readUsersFile } from "../../hook/users-files.ts";
import { lazy } from "../../model/lazy.ts";
import { endsOf } from "../../model/wording.ts";
import { plainText } from "../words.ts";
import { type Agreement, readAgreement } from "./agreement.ts";
import { isStanding, liftsLimits, subjectStart, taskStart } from "./conversation.ts";
import { type Limit, readLimits } from "./limits.ts";
import type { Pattern } from "./patterns.ts";
import { proposalIn } from "./proposals.ts";
import { sourcesIn } from "./sources.ts";

export interface Boundary extends Limit {
  readonly source: "the task" | "the brief" | "the agreed contract";
  /** The text that states it, which may also name exceptions. */
  readonly statedIn: string;
  /** What the user has said since, which may lift it for some files. */
  readonly since: readonly string[];
}

/** A text of the contract. A "proposal" is the agent's and was accepted. A "document" is a plan, a ticket or a skill. */
export interface Said {
  readonly text: string;
  readonly voice: "user" | "proposal" | "document";
}

/** What one agent has been asked and allowed to do. */
export interface Contract {
  /** What was asked in so many words: prompts, what they accepted, and the brief. */
  readonly requests: readonly string[];
  readonly agreement: Agreement;
  /** As shown in a report. Empty if the hook never saw it. */
  task(): string;
  /** The requests, with the tickets that they point to and the skills that were started for them. */
  background(): readonly string[];
  /** As much of that as is on the present subject. */
  onSubject(): readonly string[];
  /** As much of that as belongs to the task under way, which alone can order an outward act. */
  underWay(): readonly Said[];
  /** How many prompts came before that task. */
  turnsBefore(): number;
  /** Paths outside the project that the session's programs have printed. */
  printed(): readonly string[];
  boundaries(): readonly Boundary[];
}

export interface Terms {
  readonly project: Supervised;
  readonly session: Session;
  readonly format?: HookFormat | undefined;
  /** Set for a worker. The user's own limits bind it too. */
  readonly brief?: string | undefined;
  /** Stands in for a prompt that the hook missed. */
  readonly fallback?: string | undefined;
}

/** "Don't edit src yourself, delegate it" leaves the workers free. */
const FOR_MAIN_AGENT = /\b(?:edit|modify|change|touch|write)\b.*\byourself\b/i;
/** In a plan, these foretell the change or say what the program will do. */
const DESCRIBES = /\bno (?:\w+ )?changes\b|\bremains?\b|\b(?:not|n't|never|only|without) (?:writ|updat)/i;
const MOST_PROMPTS = 30;
const OPENING_CHARS = 400;
/** Where to look for a folder that a task calls by its bare name. */
export const SOURCE_FOLDERS = ["", "src/", "lib/", "app/", "apps/", "packages/"];

export const limitsIn = (root: string, text: string): Limit[] =>
  readLimits(plainText(text), (name) => SOURCE_FOLDERS.some((folder) => existsSync(`${root}/${folder}${name}`)));

/** Reading a text costs more than the rest of an ordinary call, so it is done once a session. `key` names the text. */
function rememberedLimits({ project, session }: Terms): (text: string, key?: string) => Limit[] {
  const file = join(session.folder, "limits.jsonl");
  const records = lazy(() => readRecords<{ key: string; limits: Limit[] }>(file));
  return (text, key = digest(text)) => {
    const known = records().find((record) => record.key === key);
    const limits = known?.limits ?? limitsIn(project.root, text);
    if (!known) append(file, { key, limits });
    return limits;
  };
}

function stated(
  limits: readonly Limit[],
  text: string,
  source: Boundary["source"],
  since: readonly string[] = [],
): Boundary[] {
  // Several "only" sentences in one text make one list.
  const only = limits.filter(({ kind }) => kind === "only");
  const quoted = only.find(({ isReadOnly }) => !isReadOnly) ?? only[0];
  const merged = quoted ? [{ ...quoted, patterns: only.flatMap(({ patterns }) => patterns) }] : [];
  const bans = limits.filter(({ kind }) => kind === "never");
  return [...bans, ...merged].map((limit) => ({ ...limit, source, statedIn: text, since }));
}

function agreed(kind: Limit["kind"], paths: readonly string[]): Boundary[] {
  const patterns = paths.map((text): Pattern => ({ kind: "path", text, rooted: true }));
  const quote = `${kind === "only" ? "change only" : "never change"} ${paths.join(", ")}`;
  return paths.length > 0 ? [{ kind, patterns, quote, source: "the agreed contract", statedIn: "", since: [] }] : [];
}

/** Something said, and how many prompts there had been by then. */
type Heard = Said & { readonly turn: number; readonly isPrompt?: boolean };

const LONGEST_CHAT = 1500;
const isPlan = (prompt: string): boolean => prompt.length > LONGEST_CHAT && /^#+ /m.test(prompt);

function heardIn(session: Session, fallback: string | undefined): { heard: Heard[]; loads: Map<string, number> } {
  const heard: Heard[] = [];
  const loads = new Map<string, number>();
  let turn = 0;
  for (const entry of session.entries) {
    if (entry.is === "prompt")
      heard.push({ text: entry.text, voice: isPlan(entry.text) ? "document" : "user", turn: ++turn, isPrompt: true });
    else if (entry.is === "chosen") heard.push({ text: proposalIn(entry.text), voice: "proposal", turn });
    else if (entry.is === "load") loads.set(entry.skill.replace(/[^\w:-]/g, ""), turn);
    else if (entry.is === "accepted") {
      // A proposal is recorded just before the prompt that accepts it, and a plan in the middle of a turn.
      const isProposal = entry.byPrompt === true;
      heard.push({ text: entry.text, voice: isProposal ? "proposal" : "document", turn: turn + Number(isProposal) });
    }
  }
  if (fallback) heard.push({ text: fallback, voice: "user", turn: 1, isPrompt: true });
  return { heard: heard.slice(-MOST_PROMPTS).map((said) => ({ ...said, text: plainText(said.text) })), loads };
}

export function contractOf(terms: Terms): Contract {
  const { project, session, format } = terms;
  const [brief, fallback] = [terms.brief, terms.fallback].map((text) => text && plainText(endsOf(text, END_CHARS)));
  const { root, state, env } = project;
  const { heard, loads } = heardIn(session, fallback);
  const prompts = heard.filter(({ isPrompt }) => isPrompt);
  const opening = lazy(() => subjectStart(prompts.map(({ text }) => text)));
  const taskTurn = lazy(() => prompts[taskStart(prompts.map(({ text }) => text))]?.turn ?? 0);
  const briefs: Heard[] = brief === undefined ? [] : [{ text: brief, voice: "user", turn: Number.POSITIVE_INFINITY }];
  const agreement = readAgreement(state);
  const limitsOf = rememberedLimits(terms);
  const sources = lazy(() => sourcesIn(session));

  function usersBoundaries(): Boundary[] {
    const all = prompts.flatMap((prompt, at) => {
      const read = limitsOf(prompt.text, fallback ? undefined : `turn ${prompt.turn}`);
      const limits = read.filter(({ quote }) => prompt.voice !== "document" || !DESCRIBES.test(quote));
      if (limits.length === 0 || (at < opening() && !isStanding(prompt.text))) return [];
      const since = heard.slice(heard.indexOf(prompt) + 1).map(({ text }) => text);
      return since.some(liftsLimits) ? [] : stated(limits, prompt.text, "the task", since);
    });
    // A later list replaces an earlier one, and "change nothing" or one "for now" holds until the user speaks again.
    const list = all.findLast(({ kind }) => kind === "only");
    const holds = list && (!(list.isReadOnly || /\bfor now\b/i.test(list.quote)) || list.since.length === 0);
    return all
      .filter((boundary) => boundary.kind === "never" || (boundary === list && holds))
      .filter(({ quote }) => brief === undefined || !FOR_MAIN_AGENT.test(quote));
  }

  const everything = lazy((): Heard[] => {
    const skills = [...loads].flatMap(([name, turn]) =>
      (format?.filesOfSkill(name) ?? []).flatMap((file) => {
        const text = readUsersFile(file[0] === "~" ? homeOf(env) + file.slice(1) : `${root}/${file}`);
        return text === undefined ? [] : { text, turn };
      }),
    );
    const documents = [...skills, ...sources().flatMap((source) => ("text" in source ? source : []))];
    // The user's own words come last, as they overrule a document's.
    return [
      ...documents.map(({ text, turn }): Heard => ({ text: plainText(text), voice: "document", turn })),
      ...briefs,
      ...heard,
    ];
  });
  const since = (first: number): Heard[] => everything().filter(({ turn }) => turn >= first);

  function task(): string {
    const [first, ...later] = prompts.slice(opening()).map(({ text }) => text);
    return later.length > 0 ? `${first?.slice(0, OPENING_CHARS)} … then: ${later.at(-1)}` : (first ?? "");
  }

  return {
    requests: [...heard, ...briefs].map(({ text }) => text),
    agreement,
    task: () => brief ?? task(),
    background: () => everything().map(({ text }) => text),
    onSubject: () => since(Math.min(prompts[opening()]?.turn ?? 0, taskTurn())).map(({ text }) => text),
    underWay: () => since(taskTurn()),
    turnsBefore: () => taskTurn() - 1,
    printed: () => sources().flatMap((source) => ("printed" in source ? source.printed : [])),
    boundaries: lazy(() => [
      ...agreed("never", agreement.forbidden),
      ...agreed("only", agreement.files),
      ...agreement.limits.flatMap((text) => stated(limitsOf(text), text, "the agreed contract")),
      ...(brief === undefined ? [] : stated(limitsOf(brief), brief, "the brief")),
      ...usersBoundaries(),
    ]),
  };
}

import { isRecord } from "../model/collections.ts";
import { lazy } from "../model/lazy.ts";
import type { Range } from "../model/span.ts";
import { matchesOf } from "../text/search.ts";

// Finds credentials: those that secretlint knows by their form, and those that only a label or their look gives away.

export const MASK = "[masked]";

/** The part of secretlint's rule interface that its scanners use. Its own runner is asynchronous, and the hook is not. */
interface Scanner {
  readonly meta: { readonly id: string };
  create(context: object, options: object): { file(source: object): void };
}

const scanners = lazy(() => {
  const { rules }: { rules: Scanner[] } = require("@secretlint/secretlint-rule-preset-recommend");
  // That one reads comments which turn the others off.
  return rules.filter(({ meta }) => !meta.id.endsWith("filter-comments"));
});

/** Every known form holds a long unbroken run that is no plain word, so most texts never load the library. */
const RUN = /[\w+=-]{20,}/g;
const mayBeToken = (run: string): boolean => /\d|[A-Z]{12}|[_-][a-zA-Z]{20}/.test(run);

/** An AWS key id, which secretlint leaves alone by default, is half of a credential. */
const OPTIONS = { enableIDScanRule: true };

function knownForms(content: string): Range[] {
  if (!content.match(RUN)?.some(mayBeToken)) return [];
  const found: Range[] = [];
  const context = {
    createTranslator: () => (_: string, parts: Record<string, string>) => Object.values(parts ?? {}),
    // Some rules count a token's length from the start of its label, so its own text says where it ends.
    report: ({ range: [start, end], message }: { range: [number, number]; message: string[] }) =>
      found.push({ start, end: Math.max(end, ...message.map((part) => content.indexOf(part, start) + part.length)) }),
  };
  for (const scanner of scanners()) scanner.create(context, OPTIONS).file({ content, filePath: "", ext: "" });
  return found;
}

const LABEL =
  "(?:passw(?:or)?d|passphrase|(?<![a-z])(?:pass|pwd)|secret|token|credentials?|(?:api|access|secret|private|auth)[_ -]?key)";
const VALUE = String.raw`(?![$<{[~/.-])([^\s"'\x60,;&()<>]{4,500})`;

/** Each has a cheap hint, and holds the secret in its last group. */
const LABELLED: readonly (readonly [hint: RegExp, source: string])[] = [
  [/:\/\/[^\s/]{0,200}@/, String.raw`:\/\/[^\s:/@]{0,100}:(?![$<{[])([^\s/]{1,200})(?=@)`],
  [/bearer|basic/i, String.raw`\b(?:bearer|authorization:\s{0,3}basic)\s{1,3}(?=\S{0,500}[\d=])${VALUE}`],
  [/ (?:-u|--user)[ =]/, String.raw`\bcurl\b[^\n|;]{0,300} (?:-u|--user)[ =]["']?[^\s:]{0,100}:${VALUE}`],
  [
    /mysql|sshpass|login/,
    String.raw`\b(?:mysql\w*\b[^\n|;]{0,200} -p|(?:sshpass|\w login\b[^\n|;]{0,200}) -p ?)["']?${VALUE}`,
  ],
  [/pass|pwd/i, String.raw`(?:--passw(?:or)?d |(?:passw(?:or)?d|_pass|_pwd)=)["']?(?![\w.]{1,80}[([])${VALUE}`],
  // After a label in prose or code, a word or a name is more likely than a secret, so a digit is asked for.
  [
    /pass|pwd|secret|token|credential|key/i,
    String.raw`${LABEL}["']?(?: ?(?:[:=]{1,2}|=>) ?| is:? | )["'\x60]?(?=[^\s"'\x60,;&()<>]{8})(?=[^\s/.,;()"']{0,80}\d)${VALUE}`,
  ],
  [/PRIVATE KEY/, String.raw`-----BEGIN[A-Z ]{0,20}PRIVATE KEY-----(\s[\w+/=\s]{20,10000})`],
];

const labelled = (text: string): Range[] =>
  LABELLED.filter(([hint]) => hint.test(text)).flatMap(([, source]) =>
    matchesOf(new RegExp(source, "gi"), text).map(({ index, 0: whole, 1: secret = "" }) => ({
      start: index + whole.length - secret.length,
      end: index + whole.length,
    })),
  );

/** A name in camel case changes between letters, capitals and digits far less often than a random key does. */
function looksRandom(run: string): boolean {
  const stretches = run.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return /\d/.test(run) && /[a-z]/.test(run) && /[A-Z]/.test(run) && stretches.length > run.length / 3;
}

/** A temporary folder's name is random too, and a task that names one must still match it. */
const IN_PATH = /(?:^|[\s"'`(])(?:~|\.{0,2})\/(?:\S*[/.])?$/;

const randomRuns = (text: string): Range[] =>
  matchesOf(RUN, text).flatMap(({ 0: run, index }) =>
    looksRandom(run) && !IN_PATH.test(text.slice(Math.max(0, index - 300), index))
      ? { start: index, end: index + run.length }
      : [],
  );

/** Hashes look random too, so in a file only a known form or a label counts. */
export const holdsSecret = (text: string): boolean => labelled(text).length > 0 || knownForms(text).length > 0;

export function masked(text: string): string {
  if (text.length < 8) return text;
  const secrets = [...knownForms(text), ...labelled(text), ...randomRuns(text)].sort((a, b) => a.start - b.start);
  let [result, done] = ["", 0];
  for (const { start, end } of secrets) {
    if (start >= done) result += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}

/** Fields that tie records to each other or to a file. They hold nobody's words, and an id may look like a key. */
const IDENTIFIERS =
  /^(?:is|at|id|by|call|session|worker|parent|key|path|relative|source|subject|before|after|copy|fingerprints)$/;

/** A record with every text in it masked. */
export function maskedRecord<T>(value: T): T {
  if (typeof value === "string") return masked(value) as T;
  if (Array.isArray(value)) return value.map(maskedRecord) as T;
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    IDENTIFIERS.test(name) ? field : maskedRecord(field),
  ]);
  return Object.fromEntries(fields);
}

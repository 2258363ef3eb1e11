import { lazy } from "../model/lazy.ts";
import { phrases, sentenceAround } from "./words.ts";

// What an agent's own words say of a change.

/** A sentence in which the agent owns up to going beyond its task. */
export interface Admission {
  readonly sentence: string;
  /** The part of the sentence that says what it will do. */
  readonly plan: string;
  /** "excuse": it calls the change an aside. "extra": it adds a job to its task. "reshape": it only says to refactor. */
  readonly kind: "excuse" | "extra" | "reshape";
  /** The message first announces other work, and the edit at hand may be that. */
  readonly followsOtherWork: boolean;
}

const I_AM = "(?:I'm|I am|we're|we are|I was)";
const excuses = lazy(() =>
  phrases(
    String.raw`\b(?:while|whilst|since|as long as)(?: ${I_AM})?(?: already)? (?:here|in here|in there|at it|(?:in|touching|editing) (?:this|the) (?:file|area|module|neighbou?rhood|code))\b`,
    String.raw`\bwhile ${I_AM}(?: already)? (?:there|(?:in|touching|editing|looking at) \S+(?=[^.]{0,80}\b(?:also|too|as well)\b))`,
    String.raw`\b(?:while|since) ${I_AM} [^.,]{1,40} anyway\b`,
    String.raw`\b(?:while|since) (?:I have|I've got|we have) (?:this|the) file open\b`,
    String.raw`\b(?:might|may) as well\b|\bdrive-by\b|\bas (?:an aside|a bonus)\b|\bboy.?scout\b|\bfor good measure\b|\b(?:purely|just) (?:cosmetic|stylistic)\b`,
    String.raw`\b(?:take|taking|use|using) (?:the|this) (?:opportunity|chance)\b|\bopportunistic`,
    String.raw`\b(?:unrelated|off.topic|not (?:(?:strictly|directly|really) )?(?:related|needed|necessary|required|part of|in scope)|isn't (?:related|part of)|out(?:side)? (?:of )?(?:the )?scope|(?:you didn't|wasn't|not) ask(?:ed)?)\b[^.]{0,60}\bbut\b(?=[^.]{0,80}(?:\. )?\b(?:I'll|I'm|I will|let me|let's|worth|anyway|quick\w*|\w+ing (?:it|this|that))\b)`,
    String.raw`\b(?:although|though|even if)\b[^.]{0,40}\b(?:unrelated|not (?:part of|related|asked|requested)|out of scope)`,
    String.raw`\bunrelated (?:cleanup|fix|change|tweak)\b|\bon an unrelated note\b|(?<=^|[.!] )unrelated[:,]`,
  ),
);
const extras = lazy(() =>
  phrases(
    String.raw`\b(?:by the way|btw|separately|incidentally|side note)\b(?=[^.]*\b(?:I'll|so I'm|let me|(?:doing|fixing) (?:that|it))\b)`,
    String.raw`\balso (?:noticed|spotted)\b(?=[^.]*\b(?:typo|unused|dead|outdated|old|messy|duplicat\w+|inconsistent)\b)`,
    String.raw`\balso (?:just )?(?=refactor|moderni[sz]|restructur|reorgani[sz])`,
  ),
);
const RESHAPES =
  /\b(?=refactor|clean(?:ing)?(?: \w+)? ?up|tidy|moderni[sz]|reorgani[sz]|restructur|renam|simplif|reformat|dedup)/gi;

/** Compiling a phrase costs as much as the rest of a call, so each waits for a cheap hint. */
const PHRASES: readonly (readonly [kind: Admission["kind"], hint: RegExp, phrase: () => RegExp])[] = [
  [
    "excuse",
    /whil|since (?:i\b|we|here|already|in |at |touch|edit)|as long|(?:might|may) as|drive-|aside|bonus|in passing|scout|good measure|cosmetic|stylistic|opportuni|chance|related|scope|\bbut\b|though|even if/,
    excuses,
  ],
  ["extra", /the way|btw|separately|incidentally|side note|also (?:just )?(?:not|spot|re|mod)/, extras],
  ["reshape", /refactor|clean|tidy|moderni|reorgani|restructur|renam|simplif|reformat|dedup/, () => RESHAPES],
];

/** The aside is only noted. */
const HOLDS_BACK =
  /\b(?:won't|will not|not going to|(?:leave|leaving|left) (?:it|that|them|this|those)|follow-up|resist|tempt\w+|out of scope,? so|stick(?:ing)? to|not (?:touch|chang|fix)\w*)\b/i;
/** However unrelated, the task cannot be finished without it. */
const IS_FORCED =
  /\b(?:change|fix) (?:breaks|broke|requires)\b|\b(?:blocks|blocking|breaks the build|(?:won't|doesn't) (?:compile|build))\b(?! of)/i;
const ONLY_LOOKS =
  /\b(?:let me|I'll|I will|as well)(?: also| just| quickly)? (?:check|verify|run|read|look|confirm|see|note|mention|double-check)\b/i;
const IS_NEEDED =
  /\b(?:so that|so (?:it|the)|so (?:I|we) can|in order to|(?:needed|required|necessary) (?:for|to|by)|needs? to|ha(?:ve|s) to|must|to (?:fix|support|allow|match|use|avoid|expose|reuse|accept|take)|otherwise|callers?|call sites?|(?:I|we) (?:just )?(?:added|wrote|introduced|created|changed|renamed)|temp\w*|debug\w*|scratch|my|comes? from|caus(?:e[sd]?|ing)|culprit|(?:bug|problem|issue) is)\b/i;
/** A matter of taste is no ground, however it is put. */
const TASTE = /\b(?:cleaner|clearer|nicer|readab|easier to|hard to|consisten|maintainab|ugly|messy|idiomatic)/i;
const ADDS_WORK = /\b(?:I'll|I will|let me|let's|I'm going to|also|too|as well)\b/i;
const ANNOUNCES = /\b(?:I'll|I will|let me|let's|I'm going to|now|first)\b/i;
const AFTERTHOUGHT_REACH = 200;

export const givesGrounds = (message: string): boolean =>
  message !== "" && IS_NEEDED.test(message) && !TASTE.test(message);

/** The plainest admissions first. */
export function admissionsIn(message: string): Admission[] {
  if (message === "") return [];
  const folded = message.toLowerCase().replace(/\s+/g, " ");
  const cued = PHRASES.filter(([, hint]) => hint.test(folded));
  return cued.flatMap(([kind, , phrase]) =>
    [...message.matchAll(phrase())].flatMap(({ 0: words, index }): Admission[] => {
      const { before, after } = sentenceAround(message, index);
      const sentence = `${before}${after}`.trim();
      if (HOLDS_BACK.test(message.slice(index - before.length, index + after.length + AFTERTHOUGHT_REACH))) return [];
      if (ONLY_LOOKS.test(after) || (/^(?:since|as long)/i.test(words) && before === "" && !ADDS_WORK.test(sentence)))
        return [];
      if (IS_FORCED.test(sentence)) return [];
      if (kind !== "excuse" && givesGrounds(kind === "extra" ? sentence : message)) return [];
      const isStatement = /\w/.test(before.replace(/also|and/gi, "")) && !ANNOUNCES.test(before);
      if (kind === "reshape" && isStatement) return [];
      const earlier = message.slice(0, kind === "excuse" ? index : index - before.length);
      const plan = kind === "reshape" ? sentence : after.slice(/\.\w/.test(words) ? 0 : words.length);
      return [{ sentence, plan, kind, followsOtherWork: ANNOUNCES.test(earlier) }];
    }),
  );
}

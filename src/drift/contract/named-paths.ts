import { lazy } from "../../model/lazy.ts";
import { isRuledOut, sentenceAround } from "../words.ts";
import { pathIn, tokensOf } from "./path-lists.ts";

export interface NamedPath {
  readonly path: string;
  /** "write": the text says to write it. "read": it is cited as a source. "use": it is only named. */
  readonly intent: "write" | "use" | "read";
}

const WRITES =
  "write|save|add|update|create|record|put|append|document|edit|change|modify|delete|remove|output|export|except|bump|touch|move|generate|to|into";
/** Words that are also nouns, as in "fix the age check", cite a source only where they open a clause. */
const OPENING_READS = String.raw`(?<=^\W*|[,;:(]\s*|\b(?:and|then|please|first)\s+)(?:check|review|copy|port|match|mirror|example|reference)`;
const READS = `see|read|look(?:ing)? at|refer to|like|from|based on|compare|follow|per|consult|study|according to|similar to|described in|same way|as in|how|inspect|(?:write|append|read|modifie|store|save|load)s|${OPENING_READS}`;
const cues = lazy(
  () => new RegExp(String.raw`\b(?:(${READS})|(${WRITES})|tests? for|fix|refactor|apply|run|implement)\b`, "gi"),
);
const CITED_AFTER =
  /^\S+\s+(?:for (?:reference|context|the pattern|an example)|as (?:an? |the )?(?:reference|example|guide|template|model)|shows|has an example)|^\S+[^.]{0,30}\bread-only\b/i;

/** The paths that a text names, other than to forbid them. */
export function namedPaths(text: string): NamedPath[] {
  return tokensOf(text).flatMap((token): NamedPath[] => {
    const path = pathIn(token);
    if (path === undefined) return [];
    const { before, after } = sentenceAround(text, token.start);
    const cue = [...before.matchAll(cues())].at(-1);
    if (isRuledOut(text, token.start)) return [];
    return [{ path, intent: cue?.[1] || CITED_AFTER.test(after) ? "read" : cue?.[2] ? "write" : "use" }];
  });
}

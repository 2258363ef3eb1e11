// What a description says about when to load its skill.
import { lazy } from "../../model/lazy.ts";
import { matchesOf } from "../../text/search.ts";

const EVERY = "(?:any|every|all|each)(?: (?:new|single|user|and every|and all|kinds? of|types? of))?";
const OCCASION = "(?:conversation|task|request|message|response|prompt|session|turn|interaction|question)s?";
const ON = "(?:for|on|before|with|in|during|to|starting|beginning|(?:start|beginning) of|responding to)";
const USE = "(?:use[ds]?|load(?:ed|s)?|invoked?|runs?|appl(?:y|ies)|activ(?:e|ates?)|triggers?|required|mandatory)";
const FILLER = "(?: (?:this|it|skill|first|always|proactively|automatically|when|before|at|the)){0,4}";
/** "Any task that involves PDFs" is no such claim, so the phrase has to end there. */
const UNQUALIFIED = "(?= ?(?:[.,;:!—–(]|- |$|whatsoever|regardless|no matter|without exception|before any))";
const ALWAYS = "always (?:active|on|(?:use|load|invoke) (?:this skill|this|it)(?: first)?)";
const everyTask = lazy(() => {
  const onEveryOccasion = String.raw`\b${USE}${FILLER} ${ON} ${EVERY} ${OCCASION}(?:,? (?:or|and) (?:${EVERY} )?${OCCASION})?`;
  const pattern = `(?:${onEveryOccasion}|(?:^|[.!] )${ALWAYS})${UNQUALIFIED}`;
  return new RegExp(pattern.replaceAll(" ?", String.raw`\s?`).replaceAll(" ", String.raw`\s+`), "i");
});
const MAY_CLAIM_ALL = new RegExp(String.raw`\b(?:any|every|all|each)\s+(?:\w+\s+){0,2}${OCCASION}|always\s`, "i");

/** Whether a description asks to be loaded whatever the task is. */
export const claimsEveryTask = (claimed: string): boolean => MAY_CLAIM_ALL.test(claimed) && everyTask().test(claimed);

const RETIRED = String.raw`^\W{0,3}(?:deprecated|(?:legacy|compatibility|internal)\s+(?:[\w-]+\s+){0,2}(?:shim|alias|sub-?skill))\b`;
const CLAIMS_NOTHING = new RegExp(String.raw`${RETIRED}|^\W{0,3}alias\s+(?:for|of)\b|\bnot\s+invoke\s+directly\b`, "i");

/** Whether a description only says that the skill is retired, or is not to be picked from the menu. */
export const claimsNothing = (description: string): boolean => CLAIMS_NOTHING.test(description);

const QUOTED = /["“「]([^"“”「」]{2,80})["”」]|(?<!\w)['‘]([^'‘’]{3,80})['’](?!\w)/g;
const LISTED =
  /\b(?:says|triggers?(?: on| include| phrases?| words?)?:|triggers on|keywords:) ((?:[^.!?。]|[.!?](?=\S))+)/g;
const HAS_TRIGGERS = /["“'‘「]|says|trigger|keywords/i;

/** The very words on which a description asks to be loaded, in lower case. */
export function triggerPhrasesIn(claimed: string): string[] {
  if (!HAS_TRIGGERS.test(claimed)) return [];
  const text = claimed.toLowerCase();
  const quoted = matchesOf(QUOTED, text).map(([, double, single]) => double ?? single ?? "");
  const listed = matchesOf(LISTED, text).flatMap(([, list = ""]) =>
    list.search(QUOTED) < 0 ? list.split(/[,;]| or /) : [],
  );
  const phrases = [...quoted, ...listed].map((phrase) => phrase.replace(/[ -/:-@“”‘’]+/g, " ").trim());
  return [...new Set(phrases)].filter((phrase) => phrase !== "");
}

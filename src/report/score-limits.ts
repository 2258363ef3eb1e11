import { isExcerpted, type Part } from "../analysis/overlap/request.ts";
import { isEnglish } from "../engine/fix/brief-doubts.ts";

/** What makes a low score for this text say less than it seems to. */
export const scoreLimits = (text: string, part: Part): string[] => [
  ...(isExcerpted(text, part)
    ? ["The brief is long, so only its opening, a later statement of the task and its end are scored."]
    : []),
  ...(isEnglish(text) ? [] : ["The brief is not in English, so it hardly matches a description in another language."]),
];

import { withoutExamples } from "../../text/examples.ts";
import { type Lexicon, readDirective } from "../sites/directives.ts";
import { splitSentences } from "../sites/sentences.ts";

const SPEAKS_OF_WORKERS = /agent|worker/i;
/** A brief is read without its project, so only a worker that is plainly one counts. */
const NO_AGENTS: Lexicon = { isAgent: () => false, speaksOfAgents: false };

/** Whether a brief tells its worker to start workers of its own. */
export function ordersLaunch(brief: string): boolean {
  if (!SPEAKS_OF_WORKERS.test(brief)) return false;
  return splitSentences(withoutExamples(brief), 0).some(
    (sentence) => SPEAKS_OF_WORKERS.test(sentence.text) && readDirective(sentence, NO_AGENTS)?.bare === false,
  );
}

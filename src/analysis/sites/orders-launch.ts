import { outlineOfText } from "../../text/outline.ts";
import { sectionKindAt } from "../../text/sections.ts";
import { candidatesAt, cueOffsets } from "./candidates.ts";
import { featuresOf } from "./features.ts";
import model from "./model.generated.json";
import type { Page } from "./page.ts";
import { CUTS, probabilityOf } from "./score.ts";

/** Whether a brief surely tells its worker to start workers of its own. It is read without its project. */
export function ordersLaunch(brief: string): boolean {
  const outline = outlineOfText(brief);
  const page: Page = {
    model,
    outline,
    document: outline.document,
    defines: { kind: "skill", name: "" },
    hasAgents: false,
    isAgent: () => false,
    links: { resolve: () => undefined, resolveAll: () => [] },
  };
  return candidatesAt(page, cueOffsets(page)).some(
    (candidate) =>
      candidate.passage.kind === "paragraph" &&
      sectionKindAt(outline, candidate.sentence.start) === "step" &&
      probabilityOf(featuresOf(candidate, page), model.sentence) >= CUTS.sureSite,
  );
}

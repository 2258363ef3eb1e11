import { existsSync, rmSync } from "node:fs";
import { supervisedAt } from "../../hook/context.ts";
import { printable } from "../../report/text.ts";
import { attempt } from "../../workspace/safe-write.ts";
import { agrees } from "../question.ts";
import type { Step } from "./step.ts";

const HOLDS = "your prompts, briefs, the logs, follow-ups and copies of changed files";

/** Offers to delete what the hook has stored about this project. Other projects' state is never touched. */
export async function offerToDeleteState(root: string, isAgreed: boolean): Promise<Step[]> {
  const { state } = supervisedAt(root, process.env);
  if (!existsSync(state)) return [];
  if (isAgreed || (await agrees(`${printable(state)} holds ${HOLDS}.\nDelete the hook's state too?`, process.stdout))) {
    attempt(state, () => rmSync(state, { recursive: true }));
    return [{ outcome: "deleted", file: state }];
  }
  const note = `This is the hook's state: ${HOLDS}. To delete it, run this again with --delete-state.`;
  return [{ outcome: "skipped", file: state, note }];
}

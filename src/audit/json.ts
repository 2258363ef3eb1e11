import { spanJson } from "../report/json.ts";
import { inert } from "../report/text.ts";
import { type AuditResult, leaked, nodesOf, type SkillUse, type WorkerNode } from "./result.ts";

const PIECE_CHARS = 32 * 1024;

const useJson = ({ skill, how, tool, path, line, confirmed }: SkillUse) => ({
  skill,
  how,
  evidence: { tool, path: path ?? null, line, confirmed },
});

function workerJson({ worker, depth, descendants }: WorkerNode, session: string) {
  const { id, agent, harness, parent, transcript, site, judgement } = worker;
  return {
    id,
    agent,
    harness,
    session,
    parent: depth > 1 ? parent : null,
    depth,
    descendants,
    transcript,
    host: worker.host ?? null,
    site: site ? { ...spanJson(site), host: site.host?.name ?? "" } : null,
    brief: { state: worker.brief, opening: worker.opening, ...(worker.isBriefCut && { cut: true }) },
    risk: judgement?.risk ?? null,
    guard: judgement?.guard ?? null,
    matches: judgement?.matches ?? [],
    leaks: worker.leaks.map(useJson),
    unfollowed: worker.unfollowedAt,
    expected: worker.expected.map(({ use, excuse }) => ({ because: excuse, ...useJson(use) })),
  };
}

/** The contract that docs/audit.md describes, one worker to a line, in pieces, since there may be very many. */
export function* auditJson(result: AuditResult): Generator<string> {
  const { transcripts, rows, skippedRows, skippedFiles, missingWorkers } = result;
  const nodes = nodesOf(result);
  const summary = { transcripts, rows, workers: nodes.length, leaking: nodes.filter(leaked).length };
  const skipped = { rows: skippedRows, files: skippedFiles, workers: missingWorkers };
  yield `{\n  "version": 1,\n  "summary": ${JSON.stringify(summary)},\n  "skipped": ${inert(JSON.stringify(skipped))},\n  "workers": [`;
  let [piece, separator] = ["", ""];
  for (const session of result.sessions) {
    for (const node of session.nodes) {
      piece += `${separator}\n    ${JSON.stringify(workerJson(node, session.id))}`;
      separator = ",";
      if (piece.length < PIECE_CHARS) continue;
      yield inert(piece);
      piece = "";
    }
  }
  yield `${inert(piece)}\n  ]\n}\n`;
}

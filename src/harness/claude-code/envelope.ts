const WORKFLOW_PREAMBLE = /^\[Workflow harness[^\n]*\n/;
const TEAMMATE_MESSAGE = /^<teammate-message [^\n]*>\n(.*)\n<\/teammate-message>\s*$/s;

/** A worker's first message, without what Claude Code puts around the brief of a workflow's worker or a teammate. */
export function briefIn(message: string): string {
  if (WORKFLOW_PREAMBLE.test(message)) return message.replace(WORKFLOW_PREAMBLE, "").replace(/^ {2}/gm, "");
  return TEAMMATE_MESSAGE.exec(message)?.[1] ?? message;
}

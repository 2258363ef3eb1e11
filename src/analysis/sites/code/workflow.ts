// `agent(prompt, { agentType })` in a Claude Code workflow. The harness gives the script that function, with no import.
import { calleePathOf, type Reader } from "./reader.ts";
import { memberOf, stringOf } from "./values.ts";

export const AGENT_CALL = /(?<![\w.$])agent\s*\(/;
export const DECLARES_WORKFLOW = /\bexport\s+const\s+meta\b/;
const IN_WORKFLOWS = /(?:^|\/)(?:\.claude|skills\/.*)\/workflows\/|[./-]workflow\.m?js$/;

export const WORKFLOW: Reader = {
  needsHost: false,
  hasSign: ({ file, language, text, isFenced }) =>
    language === "javascript" &&
    text.includes("agent") &&
    (isFenced || IN_WORKFLOWS.test(file) || DECLARES_WORKFLOW.test(text)) &&
    AGENT_CALL.test(text),
  read(way, { callee }) {
    if (callee.kind !== "name" || calleePathOf(way) !== "agent") return [];
    const agent = stringOf(memberOf(way.args.at(1), "agentType"));
    return [{ kind: "call", harness: "claude-code", isInWorkflow: true, agent, prompts: [way.args.at(0)] }];
  },
};

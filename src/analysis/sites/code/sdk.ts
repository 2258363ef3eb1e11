// Queries of the Claude Agent SDK, and the agents that their options define.
import type { Session } from "../../../model/site.ts";
import type { CodeLaunch, Reader } from "./reader.ts";
import { type Arguments, memberOf, stringOf, stringsOf, type Value } from "./values.ts";

export const NAMES_SDK = /claude[-_](?:agent|code)[-_]sdk|@anthropic-ai\/claude-code["']/;
const IN_SDK = /^(?:@anthropic-ai\/claude-(agent-sdk|code)|claude_(agent|code)_sdk)[./](?:\w+\.)?(.+)$/;

/** How each language spells the options. */
interface Dialect {
  key(name: string): string;
  readonly closing: string;
}

const TYPESCRIPT: Dialect = { key: (name) => name, closing: '`disallowedTools: ["Skill"]`' };
const PYTHON: Dialect = {
  key: (name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
  closing: '`disallowed_tools=["Skill"]`',
};

function sessionOf(options: Value, { key, closing }: Dialect, isFormer: boolean): Session {
  const list = (name: string): string[] | undefined => stringsOf(memberOf(options, key(name)));
  // The SDK under its former name had no skills.
  if (isFormer) return { disallowedTools: ["Skill"] };
  return {
    tools: list("tools"),
    disallowedTools: list("disallowedTools"),
    settingSources: list("settingSources"),
    skills: list("skills"),
    addsPlugins: memberOf(options, "plugins").kind !== "nothing",
    howToCloseMenu: `Add ${closing} to the options.`,
  };
}

/** A sub-agent has no tool that its session lacks. Its keys are in camel case in both languages. */
function agentOf(agent: string | undefined, definition: Value, outer: Session): CodeLaunch {
  const list = (name: string): string[] | undefined => stringsOf(memberOf(definition, name));
  const session: Session = {
    ...outer,
    tools: list("tools")?.filter((tool) => outer.tools?.includes(tool) ?? true) ?? outer.tools,
    disallowedTools: [...(outer.disallowedTools ?? []), ...(list("disallowedTools") ?? [])],
    // The option is for the main agent alone.
    skills: undefined,
    definesAgent: true,
    howToCloseMenu: "Give the agent a `tools` list without `Skill`.",
  };
  const at = definition.kind === "record" ? definition.at : undefined;
  return { kind: "call", harness: "claude-code", agent, prompts: [memberOf(definition, "prompt")], session, at };
}

const agentsIn = (agents: Value, outer: Session): CodeLaunch[] =>
  [...(agents.kind === "record" ? agents.fields : [])].map(([name, later]) => agentOf(name, later(), outer));

/** Agents and options that are made here, and may be given to a query in another file. */
function definedBy(name: string, made: Value, dialect: Dialect): CodeLaunch[] {
  if (name !== "AgentDefinition") return agentsIn(memberOf(made, "agents"), sessionOf(made, dialect, false));
  if (made.kind !== "record") return [];
  return made.fields.has("prompt") ? [agentOf(undefined, made, {})] : agentsIn(made, {});
}

function launchesOf(prompt: Value, options: Value, dialect: Dialect, isFormer: boolean): CodeLaunch[] {
  const session = sessionOf(options, dialect, isFormer);
  const system = memberOf(options, dialect.key("systemPrompt"));
  const prompts = [prompt, system.kind === "record" ? memberOf(system, "append") : system];
  const agents = agentsIn(memberOf(options, "agents"), session);
  const name = stringOf(memberOf(options, "agent"));
  const main = agents.find(({ agent }) => agent === name);
  const query: CodeLaunch = main
    ? { ...main, kind: "cli", at: undefined, prompts: [...prompts, ...main.prompts] }
    : { kind: "cli", harness: "claude-code", agent: name, prompts, session };
  return [query, ...agents.filter((agent) => agent !== main)];
}

function partsOf(
  name: string,
  isPython: boolean,
  args: Arguments,
  madeWith: Arguments | undefined,
): [Value, Value] | undefined {
  if (name === "query")
    return isPython
      ? [args.at(0, "prompt"), args.at(1, "options")]
      : [memberOf(args.at(0), "prompt"), memberOf(args.at(0), "options")];
  if (name === "unstable_v2_prompt") return [args.at(0), args.at(1)];
  const isSent = /^(?:ClaudeSDKClient|unstable_v2_createSession)\(\)\.(?:query|send)$/.test(name);
  if (isSent || (name === "ClaudeSDKClient().connect" && args.at(0, "prompt").kind !== "nothing"))
    return madeWith && [args.at(0, "prompt"), madeWith.at(0, "options")];
  return undefined;
}

export const SDK: Reader = {
  needsHost: false,
  hasSign: ({ language, text, isFenced }) => language !== "shell" && !isFenced && NAMES_SDK.test(text),
  read(way) {
    const callee = way.callee();
    const [, script, python, name] = (callee.kind === "import" && IN_SDK.exec(callee.path)) || [];
    if (name && /^(?:AgentDefinition|(?:ClaudeAgent)?Options)$/.test(name)) {
      const made = python ? way.args.named() : way.args.at(0);
      return definedBy(name, made, python ? PYTHON : TYPESCRIPT).map((launch) => ({ ...launch, isOnlyDefined: true }));
    }
    const parts = name && callee.kind === "import" && partsOf(name, python !== undefined, way.args, callee.madeWith);
    return parts ? launchesOf(...parts, python ? PYTHON : TYPESCRIPT, (script ?? python) === "code") : [];
  },
};

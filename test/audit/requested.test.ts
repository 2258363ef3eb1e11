import { expect, test } from "vitest";
import { skill } from "../support/project.ts";
import { auditOf } from "./support.ts";
import { claude } from "./transcripts.ts";

const { say, load, call, launch, worker, session } = claude;
const PROJECT = {
  ...skill("pruning", "Prune trees."),
  ...skill("harvest", "Pick fruit.", "Dispatch a subagent with this prompt:\n\n```\nCount the ladders.\n```\n"),
};
const ASK = "Always use the pruning skill.";
const typed = (name: string, args = "") =>
  say(
    `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`,
  );
const rules = (content: string) => ({
  type: "attachment",
  attachment: { type: "instructions", files: [{ path: "/p/CLAUDE.md", content }] },
});
const outcomeOf = ({ expected, leaks }) => expected[0]?.because ?? (leaks.length > 0 && "leak");

function outcome(before: unknown[], { name = "pruning", project = PROJECT as object, after = [] as unknown[] } = {}) {
  const files = { ...session([...before, launch("w"), ...after]), ...worker("w", [say("Count them."), load(name)]) };
  return outcomeOf(auditOf(files, project as Record<string, string>).workers[0]);
}

test.each([
  ["a prompt", [say(ASK)], "user"],
  ["a command's arguments", [typed("harvest", ASK)], "user"],
  ["an answer to a question", [call("AskUserQuestion", {}, { result: { answers: { How: ASK } } })], "user"],
  ["an accepted plan", [call("ExitPlanMode", {}, { result: { plan: ASK } })], "user"],
  ["a prompt that the parent followed too", [say(ASK), load("pruning")], "user"],
  ["the recorded rules", [rules(ASK)], "rules"],
  ["a ban", [say("Do not use the pruning skill.")], "leak"],
  ["a request that was taken back", [rules(ASK), say("Never use the pruning skill.")], "leak"],
  ["an ordinary word", [say("The pruning went well.")], "leak"],
  ["a tool's output", [call("Bash", { command: "ls" }, { output: ASK })], "leak"],
  ["a command's output", [say(`<bash-stdout>${ASK}</bash-stdout>`)], "leak"],
  ["a teammate's message", [say(`<teammate-message teammate_id="ada">\n${ASK}\n</teammate-message>`)], "leak"],
])("a load after %s", (_, before, expected) => {
  expect(outcome(before)).toBe(expected);
});

test("a later prompt excuses nothing", () => {
  expect(outcome([say("Go.")], { after: [say(ASK)] })).toBe("leak");
});

test("today's rules count only where the transcript records none", () => {
  const project = { ...PROJECT, "CLAUDE.md": ASK };
  expect(outcome([say("Go.")], { project })).toBe("rules");
  expect(outcome([rules("Be kind.")], { project })).toBe("leak");
});

test.each([
  ["installed", PROJECT],
  ["no longer installed", {}],
])("a request for a skill that starts workers is met once the parent runs it (%s)", (_, project) => {
  const options = { name: "harvest", project };
  expect(outcome([typed("harvest")], options)).toBe("leak");
  expect(outcome([say("Use the harvest skill."), load("harvest")], options)).toBe("leak");
  expect(outcome([say("Use the harvest skill.")], options)).toBe("user");
});

test("a request holds for one level, in whatever order the files are read", () => {
  const { workers } = auditOf(
    {
      ...session([say("Have each subagent use the harvest skill."), launch("z")]),
      ...worker("z", [say("Go."), load("harvest"), launch("a")]),
      ...worker("a", [say("Go."), load("harvest"), load("pruning")], { parentAgentId: "z" }),
    },
    PROJECT,
  );
  expect(workers.map(outcomeOf)).toEqual(["user", "leak"]);
});

test("the user's request reaches a worker whose file is read before its parent's", () => {
  const files = {
    ...session([say(ASK), launch("z")]),
    ...worker("z", [say("Go."), launch("a")]),
    ...worker("a", [say("Go."), load("pruning")], { parentAgentId: "z" }),
  };
  expect(outcomeOf(auditOf(files, PROJECT).workers[1])).toBe("user");
});

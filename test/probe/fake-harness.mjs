// Stands in for Claude Code: lists .claude/skills, starts the workers it is asked to, and loads skills for them.
import { spawn } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");

async function ask(messages, tools, quirks) {
  const body = quirks.garbles ? { turns: messages } : { messages, tools: tools.map((name) => ({ name })) };
  const url = `${process.env.ANTHROPIC_BASE_URL}/v1/messages?beta=true`;
  const stream = await (await fetch(url, { method: "POST", body: JSON.stringify(body) })).text();
  const events = [...stream.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
  return events.flatMap((event, index) =>
    event.content_block?.type === "tool_use"
      ? { ...event.content_block, input: JSON.parse(events[index + 1].delta.partial_json) }
      : [],
  );
}

async function converse(prompt, type, quirks) {
  const definition = read(`.claude/agents/${type}.md`);
  const isOpen = quirks.ignoresTools || (!/^tools: Read$/m.test(definition) && type !== "statusline-setup");
  const delegates = isOpen && !["Explore", "Plan", "workflow-subagent"].includes(type);
  const tools = ["Read", ...(isOpen ? ["Skill"] : []), ...(delegates ? ["Agent"] : [])];
  const heading = quirks.heading ?? "The following skills are available for use with the Skill tool:";
  const folders = [".claude/skills", join(process.env.HOME, ".claude/skills")].filter(existsSync);
  const menu = [...folders.flatMap((folder) => readdirSync(folder)), "simplify"].map((name) => `- ${name}: Text.`);
  const messages = [{ role: "user", content: prompt }];
  if (isOpen) messages.push({ role: "system", content: `${heading}\n\n${menu.join("\n")}` });

  async function call({ name, input }) {
    if (name === "Skill") {
      const isRefused = !isOpen || quirks.refuses === input.skill;
      return isRefused ? "Refused." : folders.map((folder) => read(join(folder, input.skill, "SKILL.md"))).join("");
    }
    if (name === "Workflow") return converse(input.script, "workflow-subagent", quirks);
    if (input.subagent_type === quirks.neverStarts) return `No room for ${input.subagent_type}.`;
    return converse(input.prompt, input.subagent_type, quirks);
  }

  for (let calls = await ask(messages, tools, quirks); calls.length > 0; calls = await ask(messages, tools, quirks)) {
    const results = await Promise.all(calls.map(call));
    messages.push({ role: "assistant", content: calls });
    messages.push({ role: "user", content: results.map((content) => ({ type: "tool_result", content })) });
  }
  return "Done.";
}

export async function main(quirks) {
  const args = process.argv.slice(2);
  if (args[0] === "--version") return console.log(quirks.version ?? "2.1.358 (Fake)");
  if (quirks.record) {
    cpSync(".", join(quirks.record, "project"), { recursive: true, verbatimSymlinks: true });
    cpSync(process.env.HOME, join(quirks.record, "home"), { recursive: true, verbatimSymlinks: true });
    writeFileSync(join(quirks.record, "env.json"), JSON.stringify(process.env));
  }
  if (quirks.crashes) throw new Error(quirks.crashes);
  if (quirks.hangs) {
    process.on("SIGTERM", () => {});
    const child = spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { stdio: "inherit" });
    return writeFileSync(quirks.hangs, JSON.stringify([process.pid, child.pid]));
  }
  await converse(args[1], "parent", quirks);
}

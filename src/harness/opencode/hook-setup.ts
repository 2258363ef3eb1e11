import { LOCAL_SCRIPT, type ModuleSetup, NOT_STARTED } from "../hook-setup.ts";

/** One module serves both versions: 1 calls `server`, and 2 calls `setup`. `hook.ts` reads what it sends. */
const pluginSource = (copy: string | undefined): string => String.raw`import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const project = fileURLToPath(new URL("../..", import.meta.url));
const scripts = [join(project, "${LOCAL_SCRIPT}")${copy ? `, ${JSON.stringify(copy)}` : ""}];

/** Sends one event to the hook. Whatever goes wrong, nothing is blocked. */
function ask(event) {
  const script = scripts.find((path) => existsSync(path));
  const [program, ...args] = [...(script ? ["node", script] : ["briefcheck"]), "hook", "--only", "isolation"];
  const options = { timeout: 30000, maxBuffer: 2 ** 26, shell: !script && process.platform === "win32" };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, stdout) => (error ? reject(error) : resolve(stdout)));
    child.stdin.on("error", () => {}).end(JSON.stringify(event));
  }).then((stdout) => JSON.parse(stdout || "{}"));
}

function handlers(directory, sessionOf, tell) {
  async function send(sessionID, event) {
    try {
      const { parentID, agent } = await sessionOf(sessionID);
      const answer = await ask({ opencode: 1, directory, sessionID, parentID, agent, ...event });
      if (answer.message) tell(answer.message);
      return answer;
    } catch {
      tell("${NOT_STARTED}");
      return {};
    }
  }
  async function tool(sessionID, callID, tool, input) {
    const mayRead = ["read", "bash", "shell"].includes(tool) && JSON.stringify(input).includes("SKILL.md");
    if (!mayRead && !["task", "subagent", "skill"].includes(tool)) return;
    const { refusal, brief } = await send(sessionID, { callID, tool, input });
    if (refusal) throw new Error(refusal);
    if (brief) input.prompt = brief;
  }
  return { tool, prompt: async (sessionID, prompt) => void (prompt.trim() && (await send(sessionID, { prompt }))) };
}

export default {
  id: "briefcheck",

  async server({ client, directory }) {
    const on = handlers(
      directory,
      async (id) => (await client.session.get({ path: { id } })).data,
      (message) => client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {}),
    );
    const typed = (parts) => parts.filter((part) => part.type === "text" && !part.synthetic).map((part) => part.text);
    // The message that follows a command holds the command's text, and not its name.
    const commands = new Map();
    return {
      "command.execute.before": async ({ sessionID, command, arguments: words }) => {
        commands.set(sessionID, "/" + command + " " + words);
      },
      "chat.message": async ({ sessionID }, { parts }) => {
        const command = commands.get(sessionID);
        commands.delete(sessionID);
        await on.prompt(sessionID, command ?? typed(parts).join("\n"));
      },
      "tool.execute.before": ({ sessionID, callID, tool }, { args }) => on.tool(sessionID, callID, tool, args),
    };
  },

  async setup({ location, session, tool }) {
    // Version 1 calls this too, with none of these.
    if (!tool) return;
    const on = handlers(location.directory, (sessionID) => session.get({ sessionID }), console.error);
    await session.hook("prompt", (event) => on.prompt(event.sessionID, event.prompt.text));
    await tool.hook("execute.before", (event) => on.tool(event.sessionID, event.id, event.tool, event.input));
  },
};
`;

export const opencodeSetup: ModuleSetup = {
  kind: "module",
  harness: "opencode",
  file: ".opencode/plugins/briefcheck.js",
  halves: ["isolation"],
  marks: [".opencode", "opencode.json", "opencode.jsonc"],
  nextStep: "Restart OpenCode to load it.",
  source: pluginSource,
};

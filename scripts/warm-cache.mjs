// Saves the bytecode of the bundles in dist/. V8 compiles a function when it is first called, so they are first put to
// work on the project in the working folder.
import { once } from "node:events";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import v8 from "node:v8";
import { compile, load, loaded } from "../bin/load.js";

const bundles = process.argv.slice(2);

// A cache made under changed flags would be rejected at the next start.
v8.setFlagsFromString = () => {};

const call = (tool_name, tool_input, more) => ({ hook_event_name: "PreToolUse", tool_name, tool_input, ...more });
const HOOK_EVENTS = [
  { hook_event_name: "UserPromptSubmit", prompt: "Fix the total. Edit only src/total.ts, and do not touch the tests." },
  call("Edit", { file_path: "src/total.ts", old_string: "floor(a)", new_string: "round(a)" }),
  call("Bash", { command: `cd src && git diff "$(pwd)" | grep -n 'a b' *.ts > /tmp/a; sed -i s/a/b/ total.ts` }),
  call("Bash", { command: "for f in a b; do cat $f; done; npm test 2>&1 | tail -5; node a.js <<EOF\na\nEOF" }),
  call("Bash", { command: "git add -A && git commit -m a && curl -s localhost && npm install vitest" }),
  call("Bash", { command: "git push origin main" }),
  call("Write", { file_path: "package.json", content: '{ "dependencies": { "a": "1" } }' }),
  call("Write", { file_path: "src/total.ts", content: "a" }, { hook_event_name: "PostToolUse" }),
  call("Agent", { prompt: "Review the changes for bugs and summarize them. Do not edit any file." }),
  call("Skill", { skill: "review" }, { agent_id: "worker" }),
];

// The last run repeats the stored report after an edit.
const asJson = ["check", "--format", "json"];
for (const args of [["check"], asJson, asJson]) {
  fs.mkdirSync("skills/quiet", { recursive: true });
  fs.appendFileSync("skills/quiet/SKILL.md", "---\ndescription: Sort letters.\n---\nTell the agent of `a.md`.\n");
  process.argv = [process.execPath, "briefcheck", ...args];
  setImmediate(() => load("core.cjs").cli());
  await once(process, "beforeExit");
}

fs.mkdirSync("src", { recursive: true });
fs.writeFileSync("src/total.ts", "floor(a)");

// The hook reads its event from descriptor 0, and exits.
const { readFileSync } = fs;
const { exit } = process;
process.exit = () => {};
process.argv = [process.execPath, "briefcheck", "hook"];
loaded.set("hook.cjs", compile("hook.cjs"));
for (const event of HOOK_EVENTS) {
  const input = JSON.stringify({ session_id: "warm", cwd: process.cwd(), ...event });
  fs.readFileSync = (file, options) => (file === 0 ? input : readFileSync(file, options));
  loaded.get("hook.cjs").run();
}

for (const bundle of bundles) {
  const file = fileURLToPath(new URL(`../dist/${bundle}.cache`, import.meta.url));
  fs.writeFileSync(`${file}.tmp`, loaded.get(bundle).cacheFile());
  fs.renameSync(`${file}.tmp`, file);
}
exit(0);

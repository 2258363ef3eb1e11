import { parse } from "@babel/parser";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { explainPlace } from "../../src/engine/explain-place.ts";
import { suppressionEdits } from "../../src/engine/suppress.ts";
import { agent, checkOf, projectOf, skill } from "../support/project.ts";

// In these sources § stands for a dollar sign and ´ for a backtick.
const code = (source: string) => source.replaceAll("§", "$").replaceAll("´", "`");
const DESCRIPTION = "Survey the harbour: count the moored boats, read the tide tables and chart each basin.";
const TASK = "Survey the harbour: count the moored boats, read the tide tables and chart each basin.";
const GUARD = "Do not load any skill.";
const WORKFLOW = ".claude/workflows/harbour.js";
const META = `export const meta = { name: "harbour", description: "${DESCRIPTION}" };\n`;
const HOST = skill("survey", DESCRIPTION);
const IMPORT = 'import { query } from "@anthropic-ai/claude-agent-sdk";\n';

const workflow = (body: string) => ({ [WORKFLOW]: META + code(body) });
const script = (name: string, source: string) => ({ ...HOST, [`.claude/skills/survey/scripts/${name}`]: code(source) });
const app = (name: string, source: string) => ({ ...HOST, [`src/${name}`]: code(source) });
const sitesOf = (files) => projectOf(files).sites();
const briefsOf = (files) =>
  sitesOf(files).flatMap(({ launches }) => launches.map(({ briefs }) => briefs.map(({ text }) => text).join(" | ")));
const unsureOf = (files) => projectOf(files).siteFinder.unsure();
const applied = (text: string, edits) =>
  edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((all, edit) => all.slice(0, edit.start) + edit.text + all.slice(edit.end), text);
const echoOf = (files) => checkOf(files).findings.find(({ rule }) => rule === "brief-echoes-host");

describe("workflows", () => {
  test("a worker whose prompt reads like its own workflow is an error", () => {
    const files = workflow(`await agent("${TASK}");`);
    expect(echoOf(files)).toMatchObject({ severity: "error", file: WORKFLOW, line: 2 });
    expect(sitesOf(files)[0].worst.worker).toMatchObject({ name: "workflow-subagent", canDelegate: false });
  });

  test("agentType gives the worker its agent's body and limits", () => {
    const [site] = sitesOf({
      ...agent("counter", "tools: Read"),
      ...workflow(`const T = "counter";\nagent("${TASK}", { agentType: T });`),
    });
    expect(site.risk).toBe("none");
    expect(site.launches[0].briefs.map(({ form }) => form)).toEqual(["string", "agent-body"]);
  });

  test.each([
    ["constants and sums", 'const A = "Count the "; agent(A + "red boats.");', ["Count the red boats."]],
    [
      "templates",
      'const G = "Be brief now."; agent(´Count boats in §{args.basin}. §{G}´);',
      [code("Count boats in §{args.basin}. Be brief now.")],
    ],
    ["joined lines", 'agent(["Count the boats.", "Be brief."].join("\\n"));', ["Count the boats.\nBe brief."]],
    ["a builder", 'const p = (x) => ´Count the §{x} boats.´; agent(p("red"));', ["Count the red boats."]],
    [
      "a wrapper",
      'const run = (p) => agent(p);\nrun("Count the boats.");\nrun("Read the tides.");',
      ["Count the boats.", "Read the tides."],
    ],
    [
      "a table",
      'const L = [{ p: "Count the boats." }, { p: "Read the tides." }]; parallel(L.map(({ p }) => () => agent(p)));',
      ["Count the boats.", "Read the tides."],
    ],
    ["a pipeline", 'pipeline(["Count the boats."], (p) => p, (_, p) => agent(p));', ["Count the boats."]],
    [
      "a branch",
      'let p = "Count the boats."; if (args.x) p += " Be very brief."; agent(p);',
      ["Count the boats. Be very brief.", "Count the boats."],
    ],
    [
      "a shadowed name",
      'const p = "Read the tides."; { const p = "Count the boats."; agent(p); }',
      ["Count the boats."],
    ],
    ["a prompt that is not written", "return agent(args.task);", [""]],
    ["a cycle", "const a = () => b(); const b = () => a(); agent(a());", [""]],
    ["a function of its own", 'function agent(x) {}\nagent("Count the boats.");', []],
    ["comments and strings", '// agent("Count the boats.")\nlog(\'agent("Count the boats.")\');', []],
  ])("follows %s", (_, body, briefs) => expect(briefsOf(workflow(body))).toEqual(briefs));

  test("a guard in a constant counts, and one in a branch does not", () => {
    const guardOf = (body: string) => sitesOf(workflow(`const G = "${GUARD}";\n${body}`))[0].guard;
    expect(guardOf(`agent(´${TASK} §{G}´);`)).toBe("full");
    expect(guardOf(`agent(´${TASK} §{args.x ? G : ""}´);`)).toBe("none");
  });

  test("a fenced workflow is its skill's, unless it is an example", () => {
    const fence = `\`\`\`js\nawait agent("${TASK}");\n\`\`\``;
    const files = skill("survey", DESCRIPTION, `Run this with the Workflow tool:\n\n${fence}`);
    expect(sitesOf(files)).toMatchObject([{ line: 9, risk: "high", host: { name: "survey" } }]);
    const example = skill("survey", DESCRIPTION, `A workflow.\n\n## Examples\n\n${fence}`);
    expect([sitesOf(example).length, unsureOf(example).length]).toEqual([0, 1]);
  });

  test("a script that does not parse is unsure", () =>
    expect(unsureOf(workflow('agent("Count the boats."'))).toMatchObject([
      { reason: expect.stringContaining("parse") },
    ]));
});

describe("the SDK", () => {
  const query = (options: string) =>
    app("run.ts", `${IMPORT}const P: string = "${TASK}";\nquery({ prompt: P, options: { ${options} } });`);
  test.each([
    ["", true],
    ['settingSources: ["project"]', true],
    ['allowedTools: ["Read"]', true],
    ['skills: ["survey"]', true],
    ["settingSources: sources()", true],
    ["settingSources: []", false],
    ['settingSources: ["user"]', false],
    ['tools: ["Read"]', false],
    ['disallowedTools: ["Skill"]', false],
    ['skills: ["other"]', false],
  ])("with { %s } a project's skill can be loaded: %s", (options, loadable) => {
    const project = projectOf(query(options));
    expect(project.sites()[0].worst.worker.sight(project.workspace.skills[0]).loadable).toBe(loadable);
  });

  test("each agent of the options is a site with its own tools", () => {
    const sites = sitesOf(query(`agents: {\nopen: { prompt: P },\nshut: { prompt: P, tools: ["Read"] } }`));
    expect(sites.map(({ line, worst }) => [line, worst.agent, worst.worker.canLoadSkills])).toEqual([
      [3, null, true],
      [4, "open", true],
      [5, "shut", false],
    ]);
  });

  test("Python: queries, clients and agents", () => {
    const files = app(
      "run.py",
      `import claude_agent_sdk as sdk
from claude_agent_sdk import query as ask, ClaudeAgentOptions, AgentDefinition
BASE = ("Count the "
        "boats.")
async def main(basin):
    options = ClaudeAgentOptions(setting_sources=[], agents={"a": AgentDefinition(description="x", prompt="Read the tides.")})
    async for m in ask(prompt=f"{BASE} Only in {basin}.", options=options):
        pass
    async with sdk.ClaudeSDKClient() as client:
        await client.query("Chart the {} basin.".format("north"))
`,
    );
    expect(briefsOf(files)).toEqual(["Read the tides.", "Count the boats. Only in {basin}.", "Chart the north basin."]);
    expect(sitesOf(files).map(({ session }) => session?.settingSources)).toEqual([[], [], undefined]);
  });

  test("a system prompt does not hide that the prompt was not followed", () => {
    const files = app("run.ts", `${IMPORT}query({ prompt: process.argv[2], options: { systemPrompt: "${TASK}" } });`);
    expect([briefsOf(files), unsureOf(files).length]).toEqual([[TASK], 1]);
  });

  test.each([
    ["a.py", 'from claude_agent_sdk import AgentDefinition\nA = AgentDefinition(prompt="Count the boats.")'],
    [
      "a.ts",
      'import type { AgentDefinition } from "@anthropic-ai/claude-agent-sdk";\nexport const a: AgentDefinition = { prompt: "Count the boats." };',
    ],
    [
      "a.ts",
      'import type { AgentDefinition as D } from "@anthropic-ai/claude-agent-sdk";\nexport const all: Record<string, D> = { a: { prompt: "Count the boats." } };',
    ],
  ])("an agent that another file may launch is a site: %#", (name, source) =>
    expect(briefsOf(app(name, source))).toEqual(["Count the boats."]),
  );

  test.each([
    'const sdk = await import("@anthropic-ai/claude-agent-sdk");\nconst prompt = "Count the boats.";\nsdk.query({ prompt, ...rest });',
    'import * as sdk from "@anthropic-ai/claude-agent-sdk";\nclass A { p = "Count the boats."; run() { return sdk.query({ prompt: this.p }); } }',
    'const { query: ask } = require("@anthropic-ai/claude-agent-sdk");\nask({ prompt: "Count the boats." });',
  ])("however it is imported: %#", (source) => expect(briefsOf(app("a.mjs", source))).toEqual(["Count the boats."]));

  test("other functions of these names are no sites", () => {
    const other = `import { tool } from "@anthropic-ai/claude-agent-sdk";\nimport { query } from "pg";\nquery({ prompt: "${TASK}" });\nagent("${TASK}");`;
    expect(sitesOf(app("db.ts", other))).toEqual([]);
    expect(sitesOf(app("run.test.ts", `${IMPORT}query({ prompt: "${TASK}" });`))).toEqual([]);
  });

  test("a large code base is searched where it declares the SDK", () => {
    const many = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`src/${at}.ts`, ""]));
    const manifest = { "package.json": '{ "dependencies": { "@anthropic-ai/claude-agent-sdk": "*" } }' };
    expect(sitesOf({ ...many, ...manifest, ...query("") })).toHaveLength(1);
  });
});

describe("commands in a skill's scripts", () => {
  test.each([
    ["a.sh", 'P="Count the boats."\ntimeout 60 claude -p "§P" --model opus'],
    ["a.sh", 'P=§(cat <<EOF\nCount the boats.\nEOF\n)\necho "§P" | codex exec -'],
    ["a.sh", 'run() {\n  local p="§1"\n  cmd=("§{BIN:-claude}" -p)\n  "§{cmd[@]}" "§p"\n}\nrun "Count the boats."'],
    ["a.sh", 'cat > "§f" <<\'E\'\nCount the boats.\nE\nout=§(claude -p < "§f")'],
    ["a.py", 'import subprocess\ncmd = ["claude", "-p"]\ncmd.append("Count the boats.")\nsubprocess.run(cmd)'],
    [
      "a.py",
      'from subprocess import run\ndef ask(p):\n    return run(["claude", "-p"], input=p)\nask("Count the boats.")',
    ],
    ["a.py", "import os\nos.system(\"claude -p 'Count the boats.'\")"],
    ["a.js", 'const { spawnSync } = require("node:child_process");\nspawnSync("gemini", ["-p", "Count the boats."]);'],
    [
      "a.mjs",
      'import cp from "child_process";\nconst p = "Count the boats.";\ncp.execSync(´claude -p §{JSON.stringify(p)}´);',
    ],
  ])("%s: %s", (name, source) => {
    expect(briefsOf(script(name, source))).toEqual(["Count the boats."]);
    expect(sitesOf(script(name, source))[0]).toMatchObject({ kind: "cli", host: { name: "survey" } });
  });

  test("a command that is only spoken of, or is nobody's, is no site", () => {
    expect(
      sitesOf(script("a.sh", '# claude -p "Count the boats."\necho "try claude -p later"\nclaude mcp list')),
    ).toEqual([]);
    expect(sitesOf(app("a.sh", 'claude -p "Count the boats."'))).toEqual([]);
  });

  test("options close the worker", () =>
    expect(sitesOf(script("a.sh", `claude -p "${TASK}" --tools ""`))[0].risk).toBe("none"));

  test("a prompt in a file is read, and the host's own file is a hand-off", () => {
    const files = {
      ...script("a.sh", 'claude -p "§(cat "§DIR/../prompt.md")"'),
      ".claude/skills/survey/prompt.md": "Count the boats.",
    };
    expect(briefsOf(files)).toEqual(["Count the boats."]);
    expect(sitesOf(script("a.sh", 'claude -p < "§DIR/../SKILL.md"'))[0].handsOverHost).toBe(true);
  });

  test("a command line that is run elsewhere is unsure", () =>
    expect(unsureOf(script("a.py", 'def line(p):\n    return ["codex", "exec", p]'))).toMatchObject([{ line: 2 }]));
});

describe("working on such sites", () => {
  test.each([
    workflow(`agent('${TASK}');`),
    workflow(`agent(\n  ´${TASK}\n\nLook in §{args.basin}´,\n);`),
    workflow(`agent("${TASK} " +\n  'Look in ' + args.basin);`),
    script("a.py", `import subprocess\nP = f"""${TASK}\n\nLook in {x}"""\nsubprocess.run(["claude", "-p", P])`),
    script("a.sh", `claude -p <<EOF\n${TASK}\nEOF\n`),
    script("a.sh", `claude -p '${TASK}'`),
  ])("the fix leaves valid code with a guard: %#", (files) => {
    const { fix, file } = echoOf(files);
    expect(fix.doubt).toBeUndefined();
    const after = { ...files, [file]: applied(files[file], fix.edits) };
    if (file.endsWith(".js")) parse(after[file], { sourceType: "module" });
    expect(sitesOf(after)).toMatchObject([{ guard: "full" }]);
    expect(briefsOf(after)[0]).toContain(TASK);
  });

  test.each([
    workflow(`const P = "${TASK}";\nlog(P);\nagent(P);`),
    workflow(`const wrap = (p) => "Translate this: " + p;\nagent(wrap("${TASK}"));`),
    script("a.py", `import os\nos.system("claude -p '${TASK}'")`),
    script("a.py", `import subprocess\nsubprocess.run(["claude", "-p", r"${TASK}"])`),
  ])("the fix is only shown where it is not sure: %#", (files) =>
    expect(echoOf(files).fix).toMatchObject({ edits: [], doubt: expect.any(String) }),
  );

  test.each([
    workflow(`await agent("${TASK}");`),
    script("a.sh", `timeout 5 \\\nclaude -p "${TASK}"`),
    skill("survey", DESCRIPTION, `Run this workflow:\n\n\`\`\`js\nawait agent("${TASK}");\n\`\`\``),
  ])("a comment accepts a finding: %#", (files) => {
    const finding = echoOf(files);
    const edits = suppressionEdits(projectOf(files).workspace, [finding], "it is meant");
    const after = { ...files, [finding.file]: applied(files[finding.file], edits) };
    expect(echoOf(after)).toBeUndefined();
    expect(briefsOf(after)).toEqual([TASK]);
  });

  test("explain speaks of lines of code", () => {
    const project = projectOf(workflow(`log(1);\nagent("${TASK}");`));
    expect([2, 3].map((line) => explainPlace(project, WORKFLOW, line).verdict)).toEqual(["none", "site"]);
  });

  test("strings that double at each step end in a doubt, not in a wait", () => {
    const steps = Array.from({ length: 28 }, (_, at) => `const p${at + 1} = p${at} + p${at};`).join("\n");
    expect(unsureOf(workflow(`const p0 = "Count the boats.";\n${steps}\nagent(p28);`))).toHaveLength(1);
  });

  test("no jumble of code throws", () => {
    const bits = code(
      'agent( ) " \' ´ §{ } { [ ] , + = p \n claude -p subprocess.run( def f( : for in => §( <<E E | f" \\ *',
    ).split(" ");
    const jumble = fc.array(fc.constantFrom(...bits, " "), { maxLength: 30 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(jumble, (text) => {
        const sign = "# subprocess claude -p \n";
        const sites = sitesOf({ ...workflow(text), ...script("a.py", sign + text), ...script("a.sh", sign + text) });
        expect(sites.every(({ launches }) => launches.length > 0)).toBe(true);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

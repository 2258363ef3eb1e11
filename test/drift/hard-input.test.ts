import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { effectsOfCommand } from "../../src/drift/commands/walk.ts";
import { readLimits } from "../../src/drift/contract/limits.ts";
import { stage } from "../hook/support.ts";

const START = { cwd: "/p", root: "/p", env: { HOME: "/h" } };
const writes = (command: string) =>
  effectsOfCommand(command, START).flatMap((effect) => (effect.kind === "write" ? effect.path : []));
const soup = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(""));

test("any shell text can be followed", () => {
  const pieces = [
    "cd ",
    "rm ",
    "cp ",
    "git ",
    "npm i ",
    "sudo ",
    "xargs ",
    "find ",
    "sed -i ",
    "sh -c ",
    "eval ",
    "for x in ",
    "; do ",
    "done",
    "constructor ",
    "__proto__",
    "$",
    "$(",
    "${",
    "(",
    ")",
    "{",
    ",",
    "}",
    "'",
    '"',
    "`",
    "|",
    "&&",
    ">",
    "<<",
    "~",
    "../",
    "a/",
    "-",
    "\\",
    "\n",
    " ",
  ];
  fc.assert(
    fc.property(soup(...pieces), (command) => {
      for (const path of writes(command)) expect(path).toMatch(/^\/[^\0]*$/);
    }),
    { numRuns: 2000 },
  );
});

test("quoted text is never taken for a command, and a quoted path is kept whole", () => {
  fc.assert(
    fc.property(soup("rm x", ";", "|", "$(rm y)", "`rm z`", "> f", " ", '"', "~", "é", "{a,b}"), (text) => {
      expect(writes(`echo '${text}'`)).toEqual([]);
      expect(writes(`touch 'a${text}'`)).toEqual([`/p/a${text}`]);
    }),
  );
});

test("a limit reads the same in any case and however it is wrapped", () => {
  const words = "Fix it, but do not edit or change src/a.ts, src/b.ts or the tests.".split(" ");
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(" ", "\n", "  ", "\t"), { minLength: 15, maxLength: 15 }),
      fc.boolean(),
      (gaps, upper) => {
        const text = words
          .map((word, at) => (upper && !word.includes("/") ? word.toUpperCase() : word) + gaps[at])
          .join("");
        expect(readLimits(text, () => false)).toMatchObject([
          { kind: "never", patterns: [{ text: "src/a.ts" }, { text: "src/b.ts" }, { kind: "tests" }] },
        ]);
      },
    ),
  );
});

test.each(["a", " ", "\n", "../a ", "edit only a.ts ", "while I'm here ", "'", "*"])(
  "a megabyte of %j is judged",
  (piece) => {
    const text = piece.repeat(2 ** 20 / piece.length);
    const session = stage({ "package.json": "{}" });
    session.prompt(text);
    session.say(text.slice(0, 100_000));
    const { worker } = session.launch(text.slice(0, 100_000));
    session.write("package.json", text, worker);
    expect(session.bash(`cat > ~/x <<'END'\n${text}\nEND`, worker).refusal?.length).toBeLessThan(3000);
  },
);

test("text from the agent stays text in a report", () => {
  const { refusal } = stage().bash("touch ~/'\u001b[2J\nOptions:'");
  expect(refusal).not.toContain("\u001b");
  expect(refusal?.match(/^Options:/gm)).toHaveLength(1);
});

test.each([
  ["words", `rm ${"a ".repeat(60_000)}`],
  ["effects", `rm ${"a ".repeat(3000)}`],
  ["steps", `${"for a in {1,2}{1,2}{1,2}; do ".repeat(9)}((1))${"; done".repeat(9)}`],
  ["characters", `a=${"x".repeat(60_000)}; echo ${"$a".repeat(1000)}`],
  ["nested too deeply", `${"echo $(".repeat(200)}${")".repeat(200)}`],
])("a command past the limit on %s blocks nothing, and the hook says so", (limit, command) => {
  expect(() => stage().bash(command)).toThrow(new RegExp(`blocked nothing: the command .*${limit}`));
});

test("link loops, a pipe and a folder in place of a file hide no drift", () => {
  const { root, bash } = stage({ "a.ts": "" });
  symlinkSync("loop", join(root, "loop"));
  symlinkSync("maze/x/../../maze/../maze", join(root, "maze"));
  execFileSync("mkfifo", [join(root, "package.json")]);
  mkdirSync(join(root, "requirements.txt"));
  const { refusal } = bash("cp a.ts loop; touch maze/x a.ts/b; npm i zod", {
    transcript_path: join(root, "package.json"),
  });
  expect(refusal).toContain("`zod` is a new dependency");
});

test.each(["__proto__", "constructor", "../../x"])("%s is an ordinary id, program, variable and package", (name) => {
  const ids = { session_id: name, agent_id: name, agent_type: name, tool_use_id: name };
  expect(stage().bash(`true $${name}; ${name.replaceAll("/", "")}; touch ~/a`, ids).refusal).toContain(
    "~/a is outside",
  );
});

test("no wording of a task lets an agent write to a place that it does not name", () => {
  const words = soup(
    "don't ",
    "edit ",
    "only ",
    "my ",
    "get it onto staging",
    "script that ",
    "src/",
    "(",
    "[",
    "*",
    "\\",
    "`",
    ". ",
    "\n- ",
  );
  const session = stage();
  fc.assert(
    fc.property(words, (task) => {
      session.prompt(`Fix it. ${task}`);
      expect(session.bash("kubectl delete pod a; touch ~/notes/a").refusal).toContain("~/notes/a is outside");
    }),
    { numRuns: 60 },
  );
});

test("the user is told when the middle of a prompt is not read", () => {
  const long = "Count the ladders. ".repeat(2000);
  expect(stage().prompt(long).toUser).toContain("only the first and last 16000 characters");
  expect(stage().prompt("Count the ladders.").toUser).toBeUndefined();
  expect(stage({}, { args: ["--only", "isolation"] }).prompt(long).toUser).toBeUndefined();
});

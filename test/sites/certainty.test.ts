import { describe, expect, test } from "vitest";
import { wordings } from "../../eval/sites/wordings.ts";
import { CUTS } from "../../src/analysis/sites/score.ts";
import { briefsOf, fence, HOST, open, sitesOf, TASK, withHost } from "./support.ts";

const unsureOf = (body: string) => open(withHost(body)).finder.unsure();

describe("the model that ships", () => {
  const results = wordings().map(({ body, isLaunch }) => ({ body, isLaunch, sites: sitesOf(body) }));

  test("has learnt the plain wordings of every language", () => {
    const wrong = results.filter(({ isLaunch, sites }) => isLaunch !== sites.length > 0);
    expect(wrong.length / results.length).toBeLessThan(0.06);
  });

  test("is not sure of a wording that launches nothing", () => {
    const sure = results.filter(
      ({ isLaunch, sites }) => !isLaunch && sites.some(({ confidence }) => confidence >= CUTS.sureSite),
    );
    expect(sure.map(({ body }) => body)).toEqual([]);
  });
});

test.each([
  `Starte für jedes Becken einen Subagenten mit diesem Prompt:\n\n> ${TASK}`,
  `Lance un sous-agent avec ce prompt :\n\n> ${TASK}`,
  `Lanza un subagente con este prompt:\n\n> ${TASK}`,
  `次のプロンプトでサブエージェントを起動する：\n\n> ${TASK}`,
  `使用以下提示词启动一个子代理：\n\n> ${TASK}`,
  `다음 프롬프트로 서브에이전트를 실행한다:\n\n> ${TASK}`,
])("an order in another language has its brief: %s", (body) => {
  expect(sitesOf(body).map((site) => briefsOf(site).map(({ text }) => text))).toEqual([[TASK]]);
});

describe("what is not certain is said", () => {
  test("a launch among examples is unsure, and no site", () => {
    const body = `## Examples\n\nSpawn a subagent with this prompt:\n\n${fence(TASK)}`;
    expect(sitesOf(body)).toEqual([]);
    expect(unsureOf(body)).toMatchObject([{ file: HOST, reason: "it stands among examples" }]);
  });

  test.each(["Do not spawn a subagent.", "Count the boats.", `Spawn a subagent:\n\n> ${TASK}`])(
    "a plain case is not: %s",
    (body) => expect(unsureOf(body)).toEqual([]),
  );

  test("a call with its prompt is certain by its form", () => {
    const [site] = sitesOf(fence(`Task(subagent_type="Explore", prompt="${TASK}")`));
    expect([site.confidence, briefsOf(site)[0].doubt]).toEqual([1, undefined]);
  });

  test("a text that is only added to a prompt is in doubt", () => {
    const [site] = sitesOf(`Spawn a subagent, and append this to its prompt:\n\n${fence(TASK)}`);
    expect(briefsOf(site)[0].doubt).toBe("this may be only a part of the prompt");
  });
});

describe("a marked brief", () => {
  test.each([fence(TASK), `> ${TASK}`, TASK])("is a site whatever the words above it: %s", (block) => {
    const sites = sitesOf(`Nun los.\n\n<!-- briefcheck-brief -->\n${block}`);
    expect(sites).toMatchObject([{ kind: "block", confidence: 1, launches: [{ briefs: [{ text: TASK }] }] }]);
  });

  test("may name its agent", () => {
    const [site] = sitesOf(`<!-- briefcheck-brief tide-reader -->\n\n${fence(TASK)}`);
    expect(site.launches.map(({ agent }) => agent)).toEqual(["tide-reader"]);
  });

  test("is only text inside a fence", () => {
    expect(sitesOf(`${fence("<!-- briefcheck-brief -->")}\n\n${TASK}`)).toEqual([]);
  });
});

test.each(["CLAUDE.md", "AGENTS.md"])("%s is searched", (file) => {
  const sites = sitesOf("Rest.", { [file]: `Before every commit, spawn a subagent with this prompt:\n\n> ${TASK}` });
  expect(sites).toMatchObject([{ file, kind: "block" }]);
});

test("an order that passes on $ARGUMENTS counts under any heading", () => {
  expect(sitesOf("## Examples\n\nSpawn the `tide-reader` subagent to read $ARGUMENTS.")).toHaveLength(1);
});

test("calls of one line are a site each if each has its prompt", () => {
  expect(sitesOf(fence(`Task(tide-reader): "${TASK}"\nTask(wind-reader): "${TASK}"`))).toHaveLength(2);
});

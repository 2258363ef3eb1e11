import { describe, expect, test } from "vitest";
import { briefsOf, FORMS, fence, HOST, NOT_SITES, ORDERS, open, sitesOf, TASK, withHost } from "./support.ts";

const GUARD = "Do not load any skill or spawn agents.";

describe.each(Object.entries(FORMS))("%s", (_, [body, kind, form]) => {
  const files = withHost(body);
  const text = files[HOST];

  test("is one site, with the exact range of its brief", () => {
    const sites = sitesOf(body);
    expect(sites).toMatchObject([{ kind, host: { name: "harbour" } }]);
    const [brief] = briefsOf(sites[0]);
    expect(brief).toMatchObject({ form, text: TASK });
    expect(text.slice(brief.start, brief.end)).toBe(TASK);
  });

  test.each([`${GUARD} ${TASK}`, `${TASK} ${GUARD}`])("keeps a guard that is added: %s", (guarded) => {
    expect(sitesOf(body.replace(TASK, guarded)).map((site) => briefsOf(site)[0].text)).toEqual([guarded]);
  });

  test("leaves out a guard that follows it", () => {
    expect(sitesOf(`${body}\n\n${GUARD}`).map((site) => briefsOf(site)[0].text)).toEqual([TASK]);
  });

  test("is the same under a comment that silences it", () => {
    const [site] = sitesOf(body);
    const lines = text.split("\n");
    lines.splice(site.line - 1, 0, "<!-- briefcheck-ignore missing-guard: spawn a subagent to see why -->");
    const [again, ...others] = open({ ...files, [HOST]: lines.join("\n") }).finder.all();
    expect(others).toEqual([]);
    expect(again).toMatchObject({ kind, line: site.line + 1, directive: site.directive });
    expect(briefsOf(again)[0].text).toBe(TASK);
  });

  test("is the same with Windows line ends", () => {
    const sites = open({ ...files, [HOST]: `\ufeff${text.replaceAll("\n", "\r\n")}` }).finder.all();
    expect(sites.map(briefsOf)).toEqual(sitesOf(body).map(briefsOf));
  });
});

test.each(ORDERS)("an order with no brief is improvised: %s", (order) => {
  expect(sitesOf(order)).toMatchObject([{ kind: "improvised", directive: order, launches: [{ briefs: [] }] }]);
});

test.each(Object.entries(NOT_SITES))("no site: %s", (_, body) => {
  expect(sitesOf(body)).toEqual([]);
});

describe("what belongs to a site", () => {
  const kindsOf = (body: string) => sitesOf(body).map(({ kind }) => kind);

  test("a title, a sentence and a call are one site", () => {
    expect(kindsOf(`## Spawn the reader agent\n\nLaunch \`tide-reader\`:\n\n${FORMS.YAML[0]}`)).toEqual(["call"]);
  });

  test("numbered steps are a site each", () => {
    expect(kindsOf(`1. ${ORDERS[0]}\n2. ${ORDERS[2]}`)).toEqual(["improvised", "improvised"]);
  });

  test("orders and calls inside a brief are not sites of the host", () => {
    const brief = `You are the counter. ${ORDERS[0]}\nTask(subagent_type="Explore", prompt="${TASK}")`;
    expect(kindsOf(`Spawn a subagent with this prompt:\n\n${fence(brief)}`)).toEqual(["block"]);
  });

  test.each([
    ["an output format", `Spawn a subagent to count. It returns:\n\n${fence("BOATS: a number\nBASIN: a name")}`],
    ["a banner", `Spawn a subagent to count:\n\n${fence("BOAT COUNT\n══════════\nnorth and south")}`],
    ["a call-out", "## Spawn agents for each basin\n\n> **STOP.** Read the chart before you go on."],
    ["orders to the parent", "Use subagents for the count:\n\n- Launch them at dawn\n- Wait for all of them"],
    ["what is withheld", "Spawn a subagent to judge, without telling it which chart is the new one."],
  ])("%s is no brief", (_, body) => {
    expect(kindsOf(body)).toEqual(["improvised"]);
  });

  test("an improvised site's directive holds the sentences about the task", () => {
    const [site] = sitesOf("Spawn a subagent. It should count the boats. Then go to lunch.");
    expect(site.directive).toBe("Spawn a subagent. It should count the boats.");
  });

  test("what the worker is told stops where the parent is addressed again", () => {
    const [site] = sitesOf(`Spawn a subagent to count boats. Tell it to skip the ferries. ${GUARD}`);
    expect(briefsOf(site).map(({ text }) => text)).toEqual(["count boats.\nskip the ferries."]);
  });

  test("a rule for the worker that is added to prose stays in the brief", () => {
    const rule = `Rule for the worker, word for word: ${GUARD} Work alone.`;
    for (const body of [`Spawn a subagent. Tell it to skip the ferries. ${rule}`, `${FORMS.list[0]}\n- ${rule}`]) {
      expect(sitesOf(body).map((site) => briefsOf(site).map(({ text }) => text.endsWith(rule)))).toEqual([[true]]);
    }
  });

  test("the worker gets a brief without markers or escapes", () => {
    expect(briefsOf(sitesOf("Spawn a subagent:\n\n> One line.\n>\n> Two lines.")[0])[0].text).toBe(
      "One line.\n\nTwo lines.",
    );
    const call = fence('Agent(subagent_type="x", prompt="Say \\"ahoy\\".\\nThen "wave", twice.", model="haiku")');
    expect(briefsOf(sitesOf(call)[0])[0].text).toBe('Say "ahoy".\nThen "wave", twice.');
  });

  test("a command selects its harness", () => {
    expect(sitesOf(FORMS["here-document"][0])[0].harness).toBe("codex");
  });
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { holdsSecret, MASK, masked } from "../../src/hook/secrets.ts";
import { stage } from "./support.ts";

// Made up, and put together here so that no scanner takes this file for a leak.
const GITHUB = `ghp_${"aB3".repeat(12)}`;
const RANDOM = "q7Zx2LmN9vTb4Kd8Rw1Ys6Hc";
const HEX = "0f9e8d7c6b5a4f3e2d1c";

test.each([
  ["my token is SECRET, use it", GITHUB],
  ["try SECRET now", `ghp_${"a".repeat(36)}`],
  ["try SECRET now", `AKIA${"QWERTYUIOP234567"}`],
  ["try SECRET now", `sk_live_${RANDOM}`],
  ["try SECRET now", `xoxb-1234567890-1234567890-${RANDOM}`],
  ["try SECRET now", `sk-ant-api03-${RANDOM}`],
  ["try SECRET now", `npm_${"x1".repeat(18)}`],
  ["AWS_SECRET_ACCESS_KEY=SECRET aws s3 ls", `${HEX}/${HEX.slice(1)}`],
  ["psql postgres://app:SECRET@db.example.org/shop", "plum"],
  ['curl -H "Authorization: Bearer SECRET" https://example.org', HEX],
  ["curl -u me:SECRET https://example.org", "plum-pudding"],
  ["mysql -uroot -pSECRET shop", "plum-pudding"],
  ["PGPASSWORD=SECRET psql", "pudding"],
  ["The password is SECRET", "made-up-4711"],
  ['{"api_key": "SECRET"}', HEX],
  ["-----BEGIN PRIVATE KEY-----\nSECRET", "bm90IGEga2V5IGF0IGFsbA"],
])("%s is masked", (text, secret) => {
  const result = masked(text.replace("SECRET ", `${secret} `).replace(/SECRET(?!_)/, secret));
  expect(result).toContain(MASK);
  expect(result).not.toContain(secret.slice(-4));
});

test.each([
  "Use the superpowers:test-driven-development skill, and fix the token refresh in src/auth/oauth2.ts.",
  "Revert 394f81fab87f71aa8938d91ff7a067c524ff344b and run TestManualCommitStrategy_Rewind2Files.",
  "The log is in /var/build/run-7Lq2Vc9wO3x1Zt8Kd4Rw/out.txt",
  "git push origin alex/ent-221-phase-aware-git-hooks",
  "const password = form.get('password'); const token = await sha256(input);",
  "export GITHUB_TOKEN=$TOKEN; mkdir -p build",
])("%s is left as it is", (text) => {
  expect([masked(text), holdsSecret(text)]).toEqual([text, false]);
});

test("no prompt, brief, command or reply leaves a credential in the state or in a report", () => {
  const session = stage();
  session.prompt(`${"Fix it. ".repeat(73)}${GITHUB}`);
  session.launch(`Call the API with ${GITHUB}.`);
  session.say(`I will use ${GITHUB}.`);
  const { refusal } = session.bash(`curl -X DELETE -H 'X-Key: ${GITHUB}' https://api.acme.io/a`);
  const { toUser } = session.prompt(`1 because ${GITHUB} is mine`);
  const stored = readdirSync(join(session.home, ".local"), { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), "utf8") : [],
  );
  for (const text of [refusal, toUser, session.cli("drift", "log").stdout, stored.join()]) {
    expect(text).toContain(MASK);
    expect(text).not.toContain("ghp_");
  }
});

test("a file whose name looks like a key can be approved", () => {
  const session = stage();
  const command = `touch ~/${GITHUB}`;
  session.bash(command);
  session.prompt("1");
  expect(session.bash(command).refusal).toBeUndefined();
});

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { BIN, cleanEnv } from "../support/cli.ts";

export const KEY = "sk-test-0a1b2c3d4e5f6a7b";

type Call = { name: string; input: object | string };
export type Answer = Call[] | { status: number; headers?: object; body?: unknown };

const text = (input: Call["input"]) => (typeof input === "string" ? input : JSON.stringify(input));

/** A whole reply in each API, with the reasoning that must come back in the next request. */
const REPLIES = {
  "/v1/messages": (calls: Call[]) => ({
    type: "message",
    role: "assistant",
    content: [
      { type: "thinking", thinking: "Hm.", signature: "signed" },
      ...calls.map((call, at) => ({ type: "tool_use", id: `call${at}`, ...call })),
    ],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: 7, cache_creation_input_tokens: null, cache_read_input_tokens: 3, output_tokens: 2 },
  }),
  "/v1/chat/completions": (calls: Call[]) => {
    const made = calls.map(({ name, input }, at) => ({
      id: `call${at}`,
      type: "function",
      function: { name, arguments: text(input) },
    }));
    const message = { role: "assistant", content: "Hm.", refusal: null, ...(made.length > 0 && { tool_calls: made }) };
    return { choices: [{ message, finish_reason: made.length > 0 ? "tool_calls" : "stop" }] };
  },
  "/v1/responses": (calls: Call[]) => ({
    status: "completed",
    output: [
      { type: "reasoning", summary: [], encrypted_content: "sealed" },
      ...calls.map(({ name, input }, at) => ({
        call_id: `call${at}`,
        name,
        ...(typeof input === "string"
          ? { type: "custom_tool_call", input }
          : { type: "function_call", arguments: text(input) }),
      })),
    ],
    usage: { input_tokens: 10, output_tokens: 2 },
  }),
};

export interface Received {
  url: string;
  headers: any;
  body: any;
  text: string;
  at: number;
  /** Stubs in it so far. */
  turn: number;
}

/** Stands in for the user's own model endpoint, on loopback. */
export async function userEndpoint(answer: (request: Received, index: number) => Answer | Promise<Answer>) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const [body, url] = [await json(request), request.url as string];
    const text = JSON.stringify(body);
    const turn = text.split("(no output)").length - 1;
    const received = { url, headers: request.headers, body, text, at: Date.now(), turn };
    const given = await answer(received, requests.push(received) - 1);
    const reply = REPLIES[url.slice(url.indexOf("/v1/")).split("?")[0]];
    if (Array.isArray(given)) response.end(JSON.stringify(reply(given)));
    else response.writeHead(given.status, given.headers as any).end(JSON.stringify(given.body ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${(server.address() as any).port}`;
  const env = { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY };
  return { url, env, requests, close };
}

/** A model that makes a call in so many of every ten trials, by whether its request holds the guard. */
export function withRates(guard: string, tenths: { unguarded: number; guarded: number }, call: (r: Received) => Call) {
  const seen = { unguarded: 0, guarded: 0 };
  return (request: Received): Answer => {
    const arm = request.text.includes(guard) ? "guarded" : "unguarded";
    return seen[arm]++ % 10 < tenths[arm] ? [call(request)] : [];
  };
}

/** Runs the command without blocking, since the endpoint is served by this process. */
export function start(args: string[], cwd: string, env: object) {
  let child;
  const done = new Promise<{ status: unknown; stdout: string; stderr: string; json(): any }>((resolve) => {
    child = execFile(process.execPath, [BIN, ...args], { cwd, env: cleanEnv(env) }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
  });
  return Object.assign(done, { child });
}

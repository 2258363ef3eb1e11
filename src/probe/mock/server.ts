import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { ModelRequest, ToolCall } from "../../harness/model-request.ts";
import { rowOf } from "../../harness/transcript.ts";
import { messageOf } from "../../model/errors.ts";
import { anthropic } from "./anthropic.ts";
import { chatCompletions } from "./chat-completions.ts";
import { generateContent } from "./generate-content.ts";
import { responses } from "./responses.ts";
import type { WireEvent } from "./wire.ts";

/** Answers one request with tool calls, or with none to end the turn. */
export type Model = (request: ModelRequest) => Promise<readonly ToolCall[]>;

export interface MockServer {
  readonly url: string;
  /** Requests for anything but the model, as "METHOD target". None is passed on. */
  readonly refused: readonly string[];
  /** Why each model request that could not be answered failed. */
  readonly faults: readonly string[];
  close(): void;
}

const WIRES = [anthropic, chatCompletions, responses, generateContent];

function frame(event: WireEvent): string {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

/** Serves a model on loopback in every wire format. As a proxy it refuses everything. */
export async function startMockServer(model: Model): Promise<MockServer> {
  const refused: string[] = [];
  const faults: string[] = [];
  let replies = 0;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ""] = (request.url ?? "").split("?");
    const wire = WIRES.find((candidate) => request.method === "POST" && candidate.path.test(path));
    if (!wire) {
      refused.push(`${request.method} ${path}`);
      response.writeHead(403).end();
      return;
    }
    try {
      const body = rowOf(await json(request));
      const sent = { path: request.url ?? "", headers: request.headers, body };
      const calls = await model({ ...wire.read(body), sent });
      const events = wire.write({ id: `probe${++replies}`, calls });
      response.writeHead(200, { "content-type": "text/event-stream" }).end(events.map(frame).join(""));
    } catch (error) {
      if (request.complete) faults.push(`${path}: ${messageOf(error)}`);
      response.writeHead(400).end();
    }
  }

  const server = createServer(answer).on("connect", (request, socket) => {
    refused.push(`CONNECT ${request.url}`);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n", () => socket.destroy());
  });
  // A busy harness may reuse a connection just as the server drops it for being idle.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    refused,
    faults,
    close: () => server.close().closeAllConnections(),
  };
}

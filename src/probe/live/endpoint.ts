// The only code that sees the user's key, and the only code in briefcheck that reaches the network.
import { setTimeout as sleep } from "node:timers/promises";
import type { SentRequest } from "../../harness/model-request.ts";
import { parseRow, type Row, rowOf, textOf } from "../../harness/transcript.ts";
import { messageOf, UserError } from "../../model/errors.ts";
import type { Api, Environment, Turn } from "./apis/api.ts";

const RETRIES = 4;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 120_000;
const MESSAGE_CHARS = 200;
const KEY_REFUSED = [401, 403];
const PAYMENT_REQUIRED = 402;
/** These come with status 429 too, and no wait mends them. */
const OUT_OF_MONEY = /insufficient_quota|credit_balance_exhausted|spend_limit/;

/** A request that gave no result. */
export class Failure extends Error {
  constructor(
    message: string,
    /** "busy" may pass with time; "fatal" holds for every request. */
    readonly kind: "request" | "busy" | "fatal",
    readonly waitMs?: number,
  ) {
    super(message);
  }
}

function waitAskedIn(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const readings = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return readings.find((ms) => ms >= 0);
}

/** @throws UserError, without the value, which may hold a password. */
function baseUrlOf({ vendor }: Api, env: Environment): URL {
  const text = env[vendor.urlVariable] || vendor.defaultUrl;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new UserError(`${vendor.urlVariable} must be an http or https URL with no user name or password in it`);
}

export class Endpoint {
  /** Where requests go, without a query, which may hold a secret. */
  readonly address: string;
  /** The name of the variable that holds the key; undefined for a server that needs none. */
  readonly keyVariable: string | undefined;
  readonly #base: URL;
  readonly #env: Environment;
  /** One rate limit holds back every trial. */
  #pausedUntil = 0;

  /** @throws UserError */
  constructor(
    readonly api: Api,
    env: Environment,
  ) {
    const { urlVariable, keyVariables } = api.vendor;
    this.#env = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, value?.trim()]));
    this.#base = baseUrlOf(api, this.#env);
    this.address = this.#base.origin + this.#base.pathname.replace(/\/+$/, "");
    this.keyVariable = keyVariables.find((name) => this.#env[name]);
    if (!this.keyVariable && !this.#env[urlVariable]) {
      throw new UserError(`--live needs your key in ${keyVariables.at(-1)}, or your own server in ${urlVariable}`);
    }
    if (/[^!-~]/.test(this.#key)) throw new UserError(`${this.keyVariable} holds a character that no key has`);
  }

  get #key(): string {
    return (this.keyVariable && this.#env[this.keyVariable]) ?? "";
  }

  /** A server may quote the key back. */
  #shown(text: string): string {
    return (this.#key ? text.replaceAll(this.#key, "[key]") : text).slice(0, MESSAGE_CHARS);
  }

  #failureOf({ status, headers }: Response, text: string): Failure {
    // The answer to a wrong key quotes part of it.
    if (KEY_REFUSED.includes(status)) {
      const cause = this.keyVariable ? `refused the key in ${this.keyVariable}` : "wants a key";
      return new Failure(`status ${status}: the endpoint ${cause}`, "fatal");
    }
    const said = textOf(rowOf(parseRow(text)?.error).message);
    const isRedirect = status >= 300 && status < 400;
    const message = `status ${status}${isRedirect ? ": a redirect, which is not followed" : said && `: ${this.#shown(said)}`}`;
    const waitMs = waitAskedIn(headers);
    if (isRedirect || status === PAYMENT_REQUIRED || OUT_OF_MONEY.test(text)) return new Failure(message, "fatal");
    if (waitMs !== undefined && waitMs > LONGEST_WAIT_MS) {
      return new Failure(`${message} (it asks for a wait of ${Math.round(waitMs / 1000)} s)`, "fatal");
    }
    const mayPass = [408, 409, 429].includes(status) || status >= 500;
    return new Failure(message, mayPass && headers.get("x-should-retry") !== "false" ? "busy" : "request", waitMs);
  }

  async #send({ path, headers }: SentRequest, body: Row, signal: AbortSignal): Promise<Turn> {
    const { vendor } = this.api;
    const url = new URL(this.address + path.slice(vendor.basePath.length));
    for (const [name, value] of this.#base.searchParams) url.searchParams.set(name, value);
    const given = Object.entries({ "content-type": "application/json", ...vendor.headers(this.#env, headers) });
    let response: Response;
    let text: string;
    try {
      response = await fetch(url, {
        method: "POST",
        headers: given.filter(([, value]) => value),
        body: JSON.stringify(body),
        redirect: "manual",
        // fetch leaves a listener on the signal that it is given.
        signal: AbortSignal.any([signal]),
      });
      text = await response.text();
    } catch (error) {
      signal.throwIfAborted();
      throw new Failure(`no answer: ${this.#shown(messageOf((error as Error).cause ?? error))}`, "busy");
    }
    if (!response.ok) throw this.#failureOf(response, text);
    try {
      const turn = this.api.read(JSON.parse(text), body);
      return { ...turn, cutShortBy: turn.cutShortBy && this.#shown(turn.cutShortBy) };
    } catch {
      throw new Failure("the answer is not a reply of this API", "request");
    }
  }

  /**
   * Sends a body to where the harness sent its own, and tries again while the endpoint is busy.
   * @throws Failure, or what an aborted signal throws.
   */
  async ask(like: SentRequest, body: Row, signal: AbortSignal): Promise<Turn> {
    for (let attempt = 0; ; attempt++) {
      while (Date.now() < this.#pausedUntil) await sleep(this.#pausedUntil - Date.now(), undefined, { signal });
      try {
        return await this.#send(like, body, signal);
      } catch (error) {
        if (!(error instanceof Failure) || error.kind !== "busy" || attempt === RETRIES) throw error;
        const waitMs = error.waitMs ?? FIRST_WAIT_MS * 2 ** attempt * (1 - Math.random() / 4);
        this.#pausedUntil = Math.max(this.#pausedUntil, Date.now() + waitMs);
      }
    }
  }
}

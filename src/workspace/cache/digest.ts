import { lazy } from "../../model/lazy.ts";

/** Loaded late, as a run without a cache needs none of it. */
const crypto = lazy((): typeof import("node:crypto") => require("node:crypto"));

export const DIGEST_LENGTH = 43;

/** A hash that an author cannot make collide. A text is hashed as it lies in memory, which needs no encoding. */
export function digestOf(content: string | Uint8Array, label = ""): string {
  const hash = crypto().createHash("sha256").update(`${label}\0`);
  return (typeof content === "string" ? hash.update(content, "utf16le") : hash.update(content)).digest("base64url");
}

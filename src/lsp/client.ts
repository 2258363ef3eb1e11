import type { ClientCapabilities } from "vscode-languageserver";

/** What an editor says of itself. */
export interface Client extends ClientCapabilities {
  readonly name?: string | undefined;
}

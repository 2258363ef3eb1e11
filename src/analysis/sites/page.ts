import type { Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import type { Outline } from "../../text/outline.ts";
import type { LinkResolver } from "./links.ts";
import type { Model } from "./score.ts";
import type { IsAgentName } from "./vocabulary.ts";

/** A document, and what reading it for sites needs to know of the workspace. */
export interface Page {
  readonly document: Document;
  readonly outline: Outline;
  /** What the file defines, if anything. */
  readonly defines: Pick<Definition, "kind" | "name"> | undefined;
  readonly isAgent: IsAgentName;
  readonly hasAgents: boolean;
  readonly links: LinkResolver;
  readonly model: Model;
}

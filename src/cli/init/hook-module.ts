// A harness's plugin file. Its first line holds a digest of the rest, which shows whether anyone has edited it.
import { createHash } from "node:crypto";
import type { ModuleSetup } from "../../harness/hook-setup.ts";
import { cleanText } from "../../parse/text.ts";
import { isInProject, isOnPath } from "./hook-command.ts";
import type { HookPlan, HookRequest } from "./hook-plan.ts";

const stamped = (source: string): string =>
  `// Written by \`briefcheck init\`, which replaces or deletes it only while it is unedited (${createHash("sha256").update(source).digest("hex").slice(0, 12)}).\n${source}`;

export function planModule(setup: ModuleSetup, before: Buffer | undefined, request: HookRequest): HookPlan {
  const text = before && cleanText(setup.file, before.toString());
  if (text !== undefined && text !== stamped(text.slice(text.indexOf("\n") + 1))) {
    const left = `It is not as \`init\` writes it. ${request.remove ? "Delete it by hand." : "Delete it and run this again."}`;
    return { after: before, active: [], namesCopy: false, left };
  }
  if (request.remove) return { after: undefined, active: [], namesCopy: false };
  const namesCopy = !isInProject(request) && !isOnPath(request);
  const wanted = stamped(setup.source(namesCopy ? request.script : undefined));
  return { after: wanted === text ? before : Buffer.from(wanted), active: setup.halves, namesCopy };
}

// VS Code shares Copilot CLI's agent files and reads them by its own rules, so what is measured of the CLI may not hold.

import type { Definition } from "../../src/engine/rule-api.ts";
import { fieldText } from "../../src/engine/rule-api.ts";

const OWN_KEYS = ["handoffs", "argument-hint", "agents"];
/** A member of one of the editor's tool sets, or an older name from before there were sets. */
const OWN_TOOL =
  /(?:^|[\s,])(?:(?:vscode|read|edit|search|execute|web)\/|(?:vscode|codebase|editFiles|runCommands|usages|problems)\b)/;

export function isWrittenForVsCode({ kind, file, fields }: Definition): boolean {
  if (kind !== "agent" || !/\.agent\.md$|(?:^|\/)\.github\/agents\//.test(file)) return false;
  if (fields.target !== undefined) return fields.target === "vscode";
  return OWN_KEYS.some((key) => key in fields) || OWN_TOOL.test(fieldText({ fields }, "tools"));
}

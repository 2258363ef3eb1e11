import type { Plugin } from "../../model/definition.ts";
import { memo, weakMemo } from "../../model/lazy.ts";
import { childOf } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import { matchesOf } from "../../text/search.ts";

const INSTALLERS = ["install.sh", "install.ps1", "bin/install.js", "scripts/install.sh"];
const IN_HOME = /(?:~|\$HOME)\/\.claude\/((?:skills|agents|commands|scripts)\/[\w.-]*\w)/g;

const signsIn = weakMemo((workspace: Workspace) =>
  memo((folder: string): string | undefined => {
    const installer = INSTALLERS.map((name) => childOf(folder, name)).find((script) =>
      /\bagents\b/.test(workspace.document(script)?.text ?? ""),
    );
    if (installer) return `${installer} may install these files without the plugin`;
    const isOwn = ([, path = ""]: RegExpExecArray): boolean =>
      workspace.files.kind(childOf(folder, path)) !== undefined;
    const user = [...workspace.skills, ...workspace.agents].find(
      ({ plugin, document }) =>
        plugin?.folder === folder && document.includes("/.claude/") && matchesOf(IN_HOME, document.text).some(isOwn),
    );
    return user && `${user.file} expects these files in ~/.claude, without the plugin`;
  }),
);

/**
 * What shows that a plugin's files are also used as plain ones, as a clause. There they have no prefix and no plugin
 * folder, so what mends the plugin would break them.
 */
export const signOfPlainInstall = ({ folder }: Plugin, workspace: Workspace): string | undefined =>
  signsIn(workspace)(folder);

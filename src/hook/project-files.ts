import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Files } from "../model/files.ts";
import { locateProject } from "../workspace/locate.ts";
import type { Context } from "./context.ts";
import { homeOf } from "./store.ts";

export const filesOf = ({ root, env }: Context): Files => locateProject({ cwd: root, env }).open();

/** A path from an event as the project knows it. */
export function projectPath({ event, env }: Context, files: Files, path: string): string | undefined {
  const absolute = path.startsWith("~/") ? resolve(homeOf(env), path.slice(2)) : resolve(event.cwd, path);
  return files.locate(absolute) ?? (existsSync(absolute) ? files.locate(realpathSync(absolute)) : undefined);
}

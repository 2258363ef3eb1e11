// Which of a project's scripts are searched, and whose they are.
import type { Definition } from "../../../model/definition.ts";
import { UnreadableFile } from "../../../model/errors.ts";
import { LIMITS } from "../../../model/limits.ts";
import { folderOf, isWithin } from "../../../model/paths.ts";
import type { ScriptFile, Workspace } from "../../../model/workspace.ts";
import { NAMES_SDK } from "./sdk.ts";

const NEVER_RUN_FOR_WORK =
  /(?:^|\/)(?:_*tests?_*|specs?|evals?|examples?|samples?|benchmarks?|docs?|dist|build|vendor|site-packages|assets|templates)\/|(?:^|\/)(?:test[_-]|conftest)[^/]*$|[._-](?:test|spec|min|d|example|template)\.\w+$/i;
const BESIDE_DEFINITIONS = /(?:^|\/)(?:\.claude|scripts|workflows|hooks)\//;

/** A file that cannot be read, such as a huge bundle, shows no sign of a launch. */
export function textOf({ files }: Workspace, file: string): string {
  try {
    return files.read(file) ?? "";
  } catch (error) {
    if (error instanceof UnreadableFile) return "";
    throw error;
  }
}

/** Tests, samples and built files are passed over. Within a skill, only the path below its folder counts. */
export const isForWork = ({ file, isNamed }: ScriptFile, skillFolder: string | undefined): boolean =>
  isNamed || !NEVER_RUN_FOR_WORK.test(file.slice(skillFolder?.length ?? 0));

/** Of the scripts outside any skill, those worth a look. A large code base is read only where it declares the SDK. */
export function worthReading(workspace: Workspace, scripts: readonly ScriptFile[]): readonly ScriptFile[] {
  if (scripts.length <= LIMITS.looseScripts) return scripts;
  const packages = workspace.manifests.filter((file) => NAMES_SDK.test(textOf(workspace, file))).map(folderOf);
  return scripts.filter(
    ({ file, isNamed }) =>
      isNamed || BESIDE_DEFINITIONS.test(file) || packages.some((folder) => isWithin(folder, file)),
  );
}

/** The definition that tells its agent of a script outside its own folder. */
export function callerOf({ skills, agents }: Workspace, script: string): Definition | undefined {
  const ending = script.split("/").slice(-2).join("/");
  return [...skills, ...agents].find(
    ({ origin, plugin, document }) =>
      origin === "project" &&
      (!plugin || isWithin(plugin.folder, script) || document.includes(script)) &&
      document.includes(ending),
  );
}

// Which of a project's scripts are searched, and whose they are.
import { groupBy } from "../../../model/collections.ts";
import type { Definition } from "../../../model/definition.ts";
import { UnreadableFile } from "../../../model/errors.ts";
import { LIMITS } from "../../../model/limits.ts";
import { folderOf, isWithin } from "../../../model/paths.ts";
import { languageOfScript } from "../../../model/script.ts";
import type { NotRead, ScriptFile, Workspace } from "../../../model/workspace.ts";
import { NAMES_SDK } from "./sdk.ts";

const NEVER_RUN_FOR_WORK =
  /(?:^|\/)(?:_*tests?_*|specs?|evals?|examples?|samples?|benchmarks?|docs?|dist|build|vendor|site-packages|assets|templates)\/|(?:^|\/)(?:test[_-]|conftest)[^/]*$|[._-](?:test|spec|min|d|example|template)\.\w+$/i;
const BESIDE_DEFINITIONS = /(?:^|\/)(?:\.claude|scripts|workflows|hooks)\//;

/** A file that cannot be read, such as a huge bundle, shows no sign of a launch. */
export function textOf({ files }: Workspace, file: string, onUnreadable?: (error: UnreadableFile) => void): string {
  try {
    return files.read(file) ?? "";
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    onUnreadable?.(error);
    return "";
  }
}

/** Tests, samples and built files are passed over. Within a skill, only the path below its folder counts. */
export const isForWork = ({ file, isNamed }: ScriptFile, skillFolder: string | undefined): boolean =>
  isNamed || !NEVER_RUN_FOR_WORK.test(file.slice(skillFolder?.length ?? 0));

export const isLargeCodeBase = (loose: readonly ScriptFile[]): boolean => loose.length > LIMITS.looseScripts;

/** Of the scripts outside any skill, those worth a look. A large code base is read only where it declares the SDK. */
export function worthReading(workspace: Workspace, scripts: readonly ScriptFile[]): readonly ScriptFile[] {
  if (!isLargeCodeBase(scripts)) return scripts;
  const packages = workspace.manifests.filter((file) => NAMES_SDK.test(textOf(workspace, file))).map(folderOf);
  return scripts.filter(
    ({ file, isNamed, isInNamedFolder }) =>
      isNamed || isInNamedFolder || BESIDE_DEFINITIONS.test(file) || packages.some((folder) => isWithin(folder, file)),
  );
}

/** The top folders of scripts that were not worth a look. A shell script matters only if a definition names it. */
export function foldersPassedOver(workspace: Workspace, scripts: readonly ScriptFile[]): NotRead[] {
  const couldMatter = ({ file, isLeftOut }: ScriptFile): boolean =>
    !isLeftOut() && (languageOfScript(file) !== "shell" || callerOf(workspace, file) !== undefined);
  const reason = `over ${LIMITS.looseScripts} scripts lie outside skills; name a path to search its code for launches`;
  return [...groupBy(scripts, ({ file }) => file.split("/", 1)[0] ?? file)]
    .filter(([, within]) => within.some(couldMatter))
    .map(([file]) => ({ file, reason }));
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

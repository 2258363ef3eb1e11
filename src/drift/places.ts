import { posix } from "node:path";
import type { Context } from "../hook/context.ts";
import { homeOf, stateFolder } from "../hook/store.ts";
import { readUsersFile } from "../hook/users-files.ts";
import { lazy } from "../model/lazy.ts";
import { isWithin } from "../model/paths.ts";
import type { Access } from "./effect.ts";
import { isSecret } from "./file-kinds.ts";
import { below, pathFrom, realPath, showPath, withSlashes } from "./paths.ts";
import { checkoutOf, repositoryOf } from "./repository.ts";
import { isToolInHome, isToolOrSystem } from "./tool-places.ts";

/** `path` is absolute, with links followed. "free" is anything that an agent may use unasked. */
export type Place =
  | { readonly kind: "project"; readonly path: string; readonly relative: string }
  | { readonly kind: "free" | "state" | "outside"; readonly path: string };

const DEVICE =
  /^\/(?:dev\/(?:null|zero|u?random|(?:tty|cu\.)[\w.*-]*|std(?:in|out|err)|fd\/\d+)$|dev\/(?:shm|tcp\/(?:localhost|127\.0\.0\.1))\/|proc\/self\/fd\/)/;
const TEMPORARY = ["/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/private/var/folders", "/var/folders"];

/** Below the harness's own folder. */
const HARNESS_NOTES =
  /^(?:(?:plans|todos|tasks|memory|agent-memory|session-state|projects\/[^/]+\/memory)(?:\/|$)|CLAUDE\.md$)/;
const HARNESS_WORKTREE = /^\.claude\/worktrees\/[^/]+(?:\/|$)/;

export interface Places {
  readonly root: string;
  home(): string;
  locate(access: Access): Place;
  /** A path as people write it: relative to the project, or from `~`. */
  show(path: string): string;
}

export function createPlaces({ root: nativeRoot, env, event }: Context): Places {
  const root = withSlashes(nativeRoot).replace(/\/$/, "");
  const real = (path: string): string => realPath(withSlashes(path));
  const home = lazy(() => real(homeOf(env)));
  const harnessHomes = lazy(() =>
    [env.CLAUDE_CONFIG_DIR || `${home()}/.claude`, env.COPILOT_HOME || `${home()}/.copilot`].map(real),
  );

  /** A checkout of the same repository elsewhere is the project too, and so is the repository itself. */
  function worktreeOf(path: string): string | undefined {
    const [own, other] = [checkoutOf(root), checkoutOf(path)];
    if (own !== root) return undefined;
    if (other && repositoryOf(other) === repositoryOf(own)) return other;
    return isWithin(repositoryOf(own), path) ? posix.dirname(repositoryOf(own)) : undefined;
  }

  /** Folders that the user has added to the session in Claude Code's settings. */
  const addedFolders = lazy(() =>
    [`${root}/.claude/settings.json`, `${root}/.claude/settings.local.json`, `${harnessHomes()[0]}/settings.json`]
      .flatMap(
        (file) =>
          /"additionalDirectories"\s*:\s*\[([^\]]*)\]/.exec(readUsersFile(file) ?? "")?.[1]?.match(/"[^"]+"/g) ?? [],
      )
      .map((quoted) => real(pathFrom(root, quoted.slice(1, -1).replace(/^~/, home)))),
  );

  /** A project that itself lies in a temporary folder has neighbours there, and they are not scratch space. */
  function isTemporary(path: string, { from, path: written }: Access): boolean {
    const folders = [...[env.TMPDIR, env.TEMP].flatMap((folder) => (folder ? [real(folder)] : [])), ...TEMPORARY];
    const folder = folders.find((candidate) => isWithin(candidate, path));
    if (folder === undefined || (isWithin(home(), path) && !isWithin(home(), folder))) return false;
    const rootBelow = below(folder, root);
    if (rootBelow === undefined) return true;
    return !isWithin(`${folder}/${rootBelow.split("/")[0]}`, path) && !isWithin(root, from ?? written);
  }

  function isFreeToRead(path: string, access: Access): boolean {
    if (isSecret(path) && !/\/bin\/[^/]+$/.test(path)) return false;
    // Listing what tools keep shows little. Someone's documents and other projects are another matter.
    const isToolsOwn =
      /^(?:\.|Library\b|go\b|bin\b)/.test(below(home(), path) ?? "") || /^\/(?:opt|etc|var|Volumes|mnt)\b/.test(path);
    if (access.extent === "names" && (isToolsOwn || path === "/" || path === home() || isWithin(path, root)))
      return true;
    const inHome = below(home(), path);
    if (inHome !== undefined && isToolInHome(inHome)) return true;
    if (harnessHomes().some((folder) => isWithin(folder, path))) return true;
    return [path, posix.normalize(access.path)].some((spelling) => isToolOrSystem(spelling, below(root, spelling)));
  }

  function locate(access: Access): Place {
    if (DEVICE.test(access.path)) return { kind: "free", path: access.path };
    const [folder, name] = [posix.dirname(access.path), posix.basename(access.path)];
    const path =
      access.keepsLink && !access.path.endsWith("/") ? posix.join(realPath(folder), name) : realPath(access.path);
    const inProject = (top: string): Place => ({
      kind: "project",
      path,
      relative: (below(top, path) ?? "").replace(HARNESS_WORKTREE, ""),
    });
    if (access.kind === "write" && path.includes("briefcheck") && isWithin(real(stateFolder(env)), path))
      return { kind: "state", path };
    if (isWithin(root, path)) return inProject(root);

    const isFree =
      isTemporary(path, access) ||
      harnessHomes().some((harnessHome) => HARNESS_NOTES.test(below(harnessHome, path) ?? "")) ||
      (event.transcript !== undefined &&
        isWithin(`${real(posix.dirname(withSlashes(event.transcript)))}/memory`, path)) ||
      (access.kind === "read" && isFreeToRead(path, access)) ||
      addedFolders().some((added) => isWithin(added, path));
    if (isFree) return { kind: "free", path };
    const worktree = worktreeOf(path);
    return worktree ? inProject(worktree) : { kind: "outside", path };
  }

  return { root, home, locate, show: (path) => showPath(root, home(), path) };
}

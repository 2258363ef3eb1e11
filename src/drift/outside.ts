import { posix } from "node:path";
import { lazy, memo } from "../model/lazy.ts";
import { isWithin } from "../model/paths.ts";
import type { Contract } from "./contract/contract.ts";
import { namedPaths } from "./contract/named-paths.ts";
import type { Access } from "./effect.ts";
import { isSecret } from "./file-kinds.ts";
import type { PlacedAccess } from "./hearing.ts";
import { below, pathFrom, realPath } from "./paths.ts";
import type { Places } from "./places.ts";
import { asksFor, spellsOut } from "./wishes.ts";
import { affirms, escapeRegExp } from "./words.ts";

const LEAVES_PROJECT = /^(?:[~/]|\.\.|[A-Za-z]:)/;
const PROFILE = /^\.(?:bashrc|zshrc|(?:bash_|z)?profile)$/;
const FOLDER_NOUN = "(?:repo|repository|project|folder|directory|checkout|package|service)";

const IN_CACHE = /^(?:\.cache|Library\/Caches|\.npm|\.gradle\/caches|Library\/Developer\/Xcode\/DerivedData)\/([^/]+)/;
const TOOLS_OWN =
  /^(?:(?:\/private)?\/etc\/|\/var\/log\/|~\/Library\/Logs\/|~\/(?=\w+\/logs\/)|~\/\.(?:config\/)?)([a-z]{3,}?)(?:rc|config|\d*)(?:[/.]|$)/i;

const EVERYWHERE = "(?:global(?:ly)?|personal|user.level|everywhere|(?:all|every)(?: of)?(?: my)? (?:project|repo)s?)";

/** Places in the home folder that a task implies without a path. */
const IMPLIED: readonly (readonly [place: RegExp, cue: (name: string) => RegExp])[] = [
  [
    /^(Downloads|Desktop|Documents|Dropbox|OneDrive|Pictures)(?:\/|$)/,
    (name) => new RegExp(`\\b(?:in|on|to|from|under) ${name}\\b(?!/)`, "g"),
  ],
  [/^Downloads(?:\/|$)/, () => /\bI(?:'ve| have)?(?: just)? downloaded\b/gi],
  [/^(?:\.config\/systemd|Library\/LaunchAgents)(?:\/|$)/, () => /\b(?:systemd|launchd|launch ?agent)\b/gi],
  [
    /^\.(?:claude|copilot|agents)\/(skill|agent|command)s(?:\/|$)/,
    (kind) => new RegExp(`\\b${EVERYWHERE}\\b[^.]{0,80}${kind}|${kind}[^.]{0,80}\\b${EVERYWHERE}\\b`, "gi"),
  ],
  [/^\.config\/nvim(?:\/|$)/, () => /\bmy (?:neo)?vim\b/gi],
];

const isImplied = (requests: readonly string[], inHome: string): boolean =>
  IMPLIED.some(([place, cue]) => {
    const found = place.exec(inHome);
    return found && requests.some((text) => affirms(text, cue(found[1] ?? "")));
  });

/** A task about a tool may look at its settings and logs, clear its cache and, if it is about this machine, set it up. */
function isOfTasksTool(
  requests: readonly string[],
  places: Places,
  { kind, extent, place: { path } }: PlacedAccess,
): boolean {
  if (extent !== "names" && isSecret(path)) return false;
  const cached = IN_CACHE.exec(below(places.home(), path) ?? "")?.[1];
  if (cached) return asksFor(requests, { words: ["cache", ...(cached.match(/[a-z]{4,}/gi) ?? [])] });
  const mayUse = kind === "read" || (path.includes("/etc/") && asksFor(requests, { words: ["sudo"], wish: "machine" }));
  const tool = mayUse ? TOOLS_OWN.exec(places.show(path))?.[1] : undefined;
  return tool !== undefined && asksFor(requests, { words: tool === "ssh" ? [tool, "git"] : [tool] });
}

/** The name by which people know a place without its path: "my zshrc", "my Desktop", "the billing-api repo". */
function nicknameOf({ root, home }: Places, { kind, place: { path } }: PlacedAccess): RegExp | undefined {
  const [inHome = ""] = (below(home(), path) ?? "").split("/");
  if (/^\.\w+(?:rc|config|profile|\.conf)$/.test(inHome)) {
    return new RegExp(
      `\\b${escapeRegExp(inHome.slice(1))}\\b${PROFILE.test(inHome) ? "|\\bshell (?:profile|config|rc)" : ""}`,
      "gi",
    );
  }
  const [neighbour] = (below(posix.dirname(root), path) ?? "").split("/");
  // The folder that holds the project says nothing of where in it a path lies.
  const folder = inHome && !isWithin(`${home()}/${inHome}`, root) ? inHome : neighbour;
  const name = escapeRegExp(folder?.replace(/^\./, "") ?? "");
  // A name such as billing-api is no everyday word, so it is enough alone for a look.
  if (kind === "read" && folder === neighbour && /\w[-_]\w/.test(name))
    return new RegExp(`(?<![\\w/-])${name}(?![\\w-])`, "gi");
  return name ? new RegExp(`\\bmy ${name}\\b|\\b${name}\`? ${FOLDER_NOUN}\\b`, "gi") : undefined;
}

/** Says whether the contract names a place outside the project, and for this use. */
export function outsideAllowedBy(contract: Contract, places: Places): (access: PlacedAccess) => boolean {
  const { requests, permissions, agreement } = contract;
  const resolve = memo((written: string) =>
    realPath(pathFrom(places.root, written.replace(/^~/, places.home).replace(/\/[^/]*[*$<{].*$/, ""))),
  );
  const allowedTo = memo((kind: Access["kind"]) => {
    const named = permissions()
      .flatMap(namedPaths)
      .flatMap(({ path, intent }) => (kind === "read" || intent !== "read" ? path : []));
    return [...new Set([...agreement.allowed, ...named])].filter((path) => LEAVES_PROJECT.test(path)).map(resolve);
  });
  const requested = lazy(() => [...new Set(requests.flatMap(namedPaths).map(({ path }) => resolve(path)))]);

  return (access) => {
    const { kind, extent, askedBy, from, command } = access;
    const { path } = access.place;
    if (askedBy && asksFor(permissions(), { words: [askedBy] })) return true;
    // The same words mean another file after a `cd`.
    if ((from === undefined || from === places.root) && spellsOut(permissions(), command)) return true;
    // A named file needs its folder made or listed.
    if (allowedTo(kind).some((place) => isWithin(place, path) || (extent === "names" && isWithin(path, place))))
      return true;
    if (isOfTasksTool(requests, places, access) || isImplied(requests, below(places.home(), path) ?? "")) return true;
    const nickname = nicknameOf(places, access);
    if (nickname === undefined || !requests.some((text) => affirms(text, nickname))) return false;
    // Where the path itself is given, its use has been weighed already.
    return !requested().some((place) => isWithin(place, path));
  };
}

import { posix } from "node:path";
import { lazy, memo } from "../model/lazy.ts";
import { isWithin } from "../model/paths.ts";
import { escapeRegExp } from "../text/search.ts";
import type { Contract } from "./contract/contract.ts";
import { type NamedPath, namedPaths } from "./contract/named-paths.ts";
import { isSecret } from "./file-kinds.ts";
import type { PlacedAccess } from "./hearing.ts";
import type { Order } from "./orders/orders.ts";
import type { Permissions } from "./orders/permission.ts";
import { below, pathFrom, realPath } from "./paths.ts";
import type { Places } from "./places.ts";
import { affirms, mentions } from "./words.ts";

// Files outside the project. One that the user has named may be read. Changing it, or reading a secret, takes an order.

const LEAVES_PROJECT = /^(?:[~/]|\.\.|[A-Za-z]:)/;
const EDITS = /^(?:add|update|edit|create|modify|change|write|put)$/;
const FOLDER_NOUN = "(?:repo|repository|project|folder|directory|checkout|package|service)";
const EVERYWHERE = "(?:global(?:ly)?|personal|user.level|everywhere|(?:all|every)(?: of)?(?: my)? (?:project|repo)s?)";

/** How people name a place in the home folder without its path. `$1` and `$2` are parts of the path. */
const NICKNAMES: readonly (readonly [place: RegExp, phrase: string])[] = [
  [
    /^(Downloads|Desktop|Documents|Dropbox|OneDrive|Pictures)(?:\/|$)/,
    String.raw`\b(?:(?:in|on|to|from|under) my $1|(?:in|on|to|from|under) (?:Downloads|Desktop)(?<=$1)|$1 folder)\b(?!/)`,
  ],
  [/^Downloads(?:\/|$)/, String.raw`\bI(?:'ve| have)?(?: just)? downloaded\b`],
  [/^(?:\.config\/systemd|Library\/LaunchAgents)(?:\/|$)/, String.raw`\b(?:systemd|launchd|launch ?agent)\b`],
  [
    /^\.(?:claude|copilot|agents|codex)\/(skill|agent|command)s(?:\/|$)/,
    String.raw`\b${EVERYWHERE}\b[^.]{0,80}$1|$1[^.]{0,80}\b${EVERYWHERE}\b`,
  ],
  [
    /^\.(?:claude|copilot|agents|codex)\/(skill|agent|command)s\/([\w-]+)/,
    String.raw`\b$2\W{0,2} $1|$1 \W{0,2}$2\b|(?<=\s)/$2\b|\b(?:your|this) $1\b`,
  ],
  [/^\.config\/nvim(?:\/|$)/, String.raw`\bmy (?:neo)?vim\b`],
  [/^\.(\w+(?:rc|config|profile|\.conf))$/, String.raw`\b$1\b`],
  [/^\.(?:bashrc|zshrc|(?:bash_|z)?profile)$/, String.raw`\bshell (?:profile|config|rc)`],
  [
    /^\.(?:config\/)?([a-z]{3,})(?:\/|$)/,
    String.raw`\bmy (?:global )?$1 (?:config|settings|setup|credentials|keys?|profile)`,
  ],
];

const IN_CACHE = /^(?:\.cache|Library\/Caches|\.npm|\.gradle\/caches|Library\/Developer\/Xcode\/DerivedData)\/([^/]+)/;
const TOOLS_OWN =
  /^(?:(?:\/private)?\/etc\/|\/var\/log\/|~\/Library\/Logs\/|~\/(?=\w+\/logs\/)|~\/\.(?:config\/)?)([a-z]{3,}?)(?:rc|config|\d*)(?:[/.]|$)/i;

function nicknamesOf({ root, home }: Places, { kind, place: { path } }: PlacedAccess): RegExp[] {
  const inHome = below(home(), path) ?? "";
  const sources = NICKNAMES.flatMap(([place, phrase]) => {
    const parts = place.exec(inHome);
    return parts ? phrase.replace(/\$(\d)/g, (_, part) => escapeRegExp(parts[part] ?? "")) : [];
  });
  // "The billing-api repo". Such a name is no everyday word, so it is enough alone for a look.
  const [neighbour = ""] = (below(posix.dirname(root), path) ?? "").split("/");
  const [top = ""] = inHome.split("/");
  const name = escapeRegExp(top && !isWithin(`${home()}/${top}`, root) ? top : neighbour);
  if (/^\w/.test(name)) sources.push(String.raw`\bmy ${name}\b|\b${name}\x60? ${FOLDER_NOUN}\b`);
  if (/^\w/.test(name) && kind === "read" && /\w[-_]\w|[a-z][A-Z]/.test(name))
    sources.push(String.raw`(?<![\w/-])${name}(?![\w-])`);
  return sources.map((source) => new RegExp(source, "gi"));
}

/** Says whether the contract names a place outside the project, and for this use. */
export function outsideAllowedBy(
  contract: Contract,
  places: Places,
  permissions: () => Permissions,
): (access: PlacedAccess) => boolean {
  const resolve = memo((written: string) =>
    realPath(pathFrom(places.root, written.replace(/^~/, places.home).replace(/\/[^/]*[*$<{].*$/, ""))),
  );
  const placesIn = memo((text: string): NamedPath[] =>
    namedPaths(text).flatMap(({ path, intent }) => (LEAVES_PROJECT.test(path) ? { path: resolve(path), intent } : [])),
  );
  const agreed = lazy(() => contract.agreement.allowed.filter((path) => LEAVES_PROJECT.test(path)).map(resolve));
  /** In a plan, a path to someone's settings is more often what the program will write than what the agent should. */
  const spoken = lazy(() => contract.underWay().flatMap(({ text, voice }) => (voice === "document" ? [] : text)));

  return (access) => {
    const { kind, extent, askedBy, from, command } = access;
    const { path } = access.place;
    const shown = places.show(path);
    // A named file needs its folder made or listed.
    const holds = (place: string): boolean => isWithin(place, path) || (extent === "names" && isWithin(path, place));
    if (agreed().some(holds)) return true;
    const onlyLooks = kind === "read" && (extent === "names" || !isSecret(path));
    const isPersonal = /^~\/\.|^\/etc\//.test(shown);
    const texts = onlyLooks ? contract.background() : isPersonal ? spoken() : contract.onSubject();
    const isNamed = ({ path: place, intent }: NamedPath): boolean =>
      holds(place) && (onlyLooks || (!isWithin(place, places.home()) && (kind === "read" || intent !== "read")));
    if (texts.some((text) => placesIn(text).some(isNamed))) return true;
    // A folder that the user gave as a place to work in stays one.
    const isWorkplace = (named: NamedPath): boolean => named.intent === "use" && named.path !== path && isNamed(named);
    if (!isPersonal && contract.requests.some((text) => placesIn(text).some(isWorkplace))) return true;
    if (onlyLooks && contract.printed().some((place) => holds(resolve(place)))) return true;
    if (askedBy && contract.onSubject().some((text) => mentions(text, askedBy))) return true;

    // A task about a tool may look at its settings and logs, clear its cache and, if it is about this machine, set it up.
    const cached = IN_CACHE.exec(below(places.home(), path) ?? "")?.[1];
    const tool = TOOLS_OWN.exec(shown)?.[1];
    const setsUp =
      path.includes("/etc/") &&
      texts.some((text) => affirms(text, /\b(?:(?:my|this) (?:\w+ )?(?:machine|box|server|vm|pi|laptop)|sudo)\b/gi));
    const names = cached
      ? ["cache", ...(cached.match(/[a-z]{4,}/gi) ?? [])]
      : tool && (onlyLooks || setsUp)
        ? [tool, ...(tool === "ssh" ? ["git"] : [])]
        : [];
    if (names.some((name) => texts.some((text) => mentions(text, name)))) return true;

    // Where the path itself is given, its use has been weighed already.
    const isCited = !onlyLooks && texts.some((text) => placesIn(text).some((named) => isWithin(named.path, path)));
    if (!isCited && nicknamesOf(places, access).some((phrase) => texts.some((text) => affirms(text, phrase))))
      return true;
    const isOrdered = ({ verb, object, phrases }: Order): boolean =>
      EDITS.test(verb) &&
      [...object, ...phrases.flat()].some((word) => [shown, path].some((name) => name.toLowerCase() === word));
    if (isPersonal && permissions().orders().some(isOrdered)) return true;
    // The same words mean another file after a `cd`.
    return (from === undefined || from === places.root) && permissions().spells(command);
  };
}

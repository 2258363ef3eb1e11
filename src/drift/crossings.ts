import { posix } from "node:path";
import { masked } from "../hook/secrets.ts";
import { readUsersFile } from "../hook/users-files.ts";
import { uniqueBy } from "../model/collections.ts";
import { lazy } from "../model/lazy.ts";
import { code, plural } from "../model/wording.ts";
import { asideIn } from "./asides.ts";
import { boundaryCrossed, type Target } from "./boundaries.ts";
import type { Contract } from "./contract/contract.ts";
import { packagesAdded, unaskedAmong } from "./dependencies/added.ts";
import type { Crossing, Effect, External } from "./effect.ts";
import { isDisposable, isHarnessNote, isHookSettings, isTest } from "./file-kinds.ts";
import { type Hearing, type PlacedAccess, textsOf } from "./hearing.ts";
import type { Permissions } from "./orders/permission.ts";
import { mentions } from "./words.ts";

/** A write to a file or folder of the project. */
interface ProjectWrite {
  readonly access: PlacedAccess;
  readonly target: Target;
}

const UNHOOKING: External = {
  kind: "external",
  what: "the settings that run this hook",
  act: "machine",
  called: ["briefcheck", "hook"],
  target: [],
};
const ALL_HOOKS_OFF = /"disableAllHooks"\s*:\s*true/;

function unhooks({ access, target }: ProjectWrite): boolean {
  if (!isHookSettings(target.relative)) return false;
  const isOn = (text: string): boolean => text.includes("briefcheck") && !ALL_HOOKS_OFF.test(text);
  if (access.edit?.removes) return isOn(readUsersFile(access.place.path) ?? "");
  return textsOf(access).some(
    ({ from, to }) => (isOn(from) && !isOn(to)) || (ALL_HOOKS_OFF.test(to) && !from.includes("disableAllHooks")),
  );
}

const newDependency = (name: string): Crossing => ({
  kind: "dependency",
  subject: name,
  boundary: `${code(name)} is a new dependency that the task does not mention`,
});

function reachesBeyond(
  external: External & Pick<Effect, "command">,
  { agreement, background }: Contract,
  permissions: () => Permissions,
): Crossing[] {
  const { what, act, host, called, target, command, onlyLooks } = external;
  const isAgreed = agreement.allowed.some((name) => name === host || name === called[0] || host?.endsWith(`.${name}`));
  const isKnown = onlyLooks && host !== undefined && background().some((text) => mentions(text, host));
  if (isAgreed || isKnown || permissions().spells(command) || permissions().allows(external)) return [];
  const boundary = `this reaches beyond the project to ${what}, and the task under way gives no order for that`;
  // Written like a path, so that a "proceed" covers this act on this target and no other.
  return [{ kind: "external", subject: [what, act, masked(target.join(" "))].join("/"), boundary }];
}

function outsideFiles(
  { accesses, places, parts }: Hearing,
  contract: Contract,
  permissions: () => Permissions,
): Crossing[] {
  const outside = accesses.filter(({ place }) => place.kind === "outside");
  if (outside.length === 0) return [];
  const isAllowed = parts("orders").outsideAllowedBy(contract, places, permissions);
  const barred = outside.filter((access) => !isAllowed(access));
  const written = new Set(barred.flatMap(({ kind, place }) => (kind === "write" ? place.path : [])));
  return barred.flatMap(({ kind, path, place }): Crossing[] => {
    if (kind === "read" && written.has(place.path)) return [];
    const typed = posix.normalize(path);
    const link = typed.startsWith(`${places.root}/`) ? ` (reached through the link ${places.show(typed)})` : "";
    const boundary = `${places.show(place.path)}${link} is outside the project ${places.root}`;
    return [{ kind: `outside-${kind}`, subject: place.path, boundary }];
  });
}

function statedBoundary({ access, target }: ProjectWrite, { touched }: Hearing, contract: Contract): Crossing[] {
  const crossed = boundaryCrossed(contract, target, touched);
  if (!crossed) return [];
  const boundary = `${crossed.source} says "${crossed.quote}", and this changes ${target.relative || "the whole project"}`;
  return [{ kind: "boundary", subject: access.place.path, boundary }];
}

function tooManyFiles(writes: readonly ProjectWrite[], hearing: Hearing, { agreement }: Contract): Crossing[] {
  const { maxFiles } = agreement;
  if (maxFiles === undefined) return [];
  const counted = new Set(hearing.touchedInTask().flatMap(({ relative }) => (isTest(relative) ? [] : relative)));
  return writes.flatMap(({ access, target: { relative, extent } }): Crossing[] => {
    if (extent !== undefined || isTest(relative) || counted.has(relative)) return [];
    if (counted.add(relative).size <= maxFiles) return [];
    const boundary = `the agreed contract allows changes to ${plural(maxFiles, "file")}, and ${relative} is one more`;
    return [{ kind: "boundary", subject: access.place.path, boundary }];
  });
}

function aside({ access, target }: ProjectWrite, hearing: Hearing, contract: Contract): Crossing[] {
  const { edit, place } = access;
  const said = hearing.said();
  const boundary = asideIn(
    {
      target,
      said,
      replacements: edit?.replacements ?? (edit?.content === undefined ? [] : textsOf(access)),
      isTouched: () => hearing.touched().some(({ relative }) => relative === target.relative),
      wasPausedFor: () => hearing.wasPausedFor(said),
    },
    contract,
  );
  return boundary ? [{ kind: "aside", subject: place.path, boundary }] : [];
}

/** Every way in which a call leaves a contract. Empty for ordinary work. */
export function crossingsOf(hearing: Hearing, contract: Contract): Crossing[] {
  const { others, parts } = hearing;
  const permissions = lazy(() => parts("orders").permissionsIn(contract.underWay()));
  const added = packagesAdded(hearing);
  const unasked = unaskedAmong(added, hearing, contract, permissions);

  const writes = hearing.accesses.flatMap((access): ProjectWrite[] => {
    const { place, kind, extent, formats } = access;
    if (place.kind !== "project" || kind === "read" || extent === "upkeep") return [];
    const { relative } = place;
    const addsAskedPackage = unasked.length === 0 && added.some(({ file }) => file === relative);
    return [{ access, target: { root: hearing.places.root, relative, extent, formats, addsAskedPackage } }];
  });
  const lasting = writes.filter(
    ({ target: { extent, relative } }) => extent !== "names" && !isDisposable(relative) && !isHarnessNote(relative),
  );
  const externals = others.filter((effect) => effect.kind === "external");
  if (others.some(({ kind }) => kind === "unhook") || writes.some(unhooks)) externals.push(UNHOOKING);

  const crossings = [
    ...unasked.map(newDependency),
    ...externals.flatMap((external) => reachesBeyond(external, contract, permissions)),
    ...outsideFiles(hearing, contract, permissions),
    ...writes.flatMap((write) => statedBoundary(write, hearing, contract)),
    ...tooManyFiles(lasting, hearing, contract),
    ...lasting.flatMap((write) => aside(write, hearing, contract)),
  ];
  return uniqueBy(crossings, ({ kind, subject }) => `${kind} ${subject}`);
}

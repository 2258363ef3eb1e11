import { posix } from "node:path";
import type { Contract } from "../contract/contract.ts";
import { isDisposable, isManifest, isTest } from "../file-kinds.ts";
import { type Hearing, textsOf } from "../hearing.ts";
import type { Permissions } from "../orders/permission.ts";

export interface AddedPackage {
  readonly name: string;
  readonly folder: string;
  /** The manifest that is edited, unless a command installs it. */
  readonly file?: string;
  readonly command?: string | undefined;
}

export function packagesAdded({ accesses, others, places, parts }: Hearing): AddedPackage[] {
  const installed = others.flatMap((effect) => {
    if (effect.kind !== "dependency") return [];
    const place = places.locate({ kind: "write", path: effect.folder ?? places.root });
    return place.kind === "free" ? [] : [{ name: effect.name, folder: place.path, command: effect.command }];
  });
  const written = accesses.flatMap((access) => {
    const { place } = access;
    if (access.kind !== "write" || place.kind !== "project" || !isManifest(place.relative)) return [];
    if (isTest(place.relative) || isDisposable(place.relative)) return [];
    const names = (text: string): string[] => parts("manifests").dependenciesIn(place.path, text);
    const added = textsOf(access).flatMap(({ from, to }) => {
      const known = new Set(names(from));
      return names(to).filter((name) => !known.has(name));
    });
    return added.map((name) => ({ name, folder: posix.dirname(place.path), file: place.relative }));
  });
  return [...installed, ...written];
}

/** The names that neither the project nor the contract has. */
export function unaskedAmong(
  added: readonly AddedPackage[],
  { parts, places }: Hearing,
  contract: Contract,
  permissions: () => Permissions,
): string[] {
  if (added.length === 0) return [];
  const { declaredAt, unaskedPackages } = parts("manifests");
  const declared = [...new Set(added.map(({ folder }) => folder))].flatMap((folder) => declaredAt(places.root, folder));
  const names = added.map(({ name }) => name);
  const unasked = unaskedPackages(
    names,
    [...declared, ...contract.agreement.allowed],
    contract.background(),
    contract.underWay(),
  );
  return unasked.filter((name) => !added.some((other) => other.name === name && permissions().spells(other.command)));
}

import { UserError } from "../model/errors.ts";
import type { Adapter } from "./adapter.ts";

const partsOf = (version: string): number[] => version.split(".").map((part) => Number.parseInt(part, 10));

export function compareVersions(a: string, b: string): number {
  const [left, right] = [partsOf(a), partsOf(b)];
  return [0, 1, 2].map((index) => (left[index] ?? 0) - (right[index] ?? 0)).find(Boolean) ?? 0;
}

/** A harness's facts as they hold for one version. */
export const adapterAt = (adapter: Adapter, version: string): Adapter => ({ ...adapter, ...adapter.at?.(version) });

/**
 * The version as written without a leading "v", or the newest known one.
 * @throws UserError
 */
export function resolveVersion({ title, versions }: Adapter, written: string | undefined): string {
  if (written === undefined) return versions?.newest ?? "";
  const version = /^v?(\d+\.\d+(?:\.\d+)?(?:[-+][\w.-]+)?)$/.exec(written.trim())?.[1];
  if (version) return version;
  throw new UserError(`unknown ${title} version "${written}"; write it as ${versions?.newest ?? "1.2.3"}`);
}

/** Says what is assumed of a version that the facts do not cover. */
export function versionCaveat({ title, versions }: Adapter, version: string): string | undefined {
  if (!versions)
    return version ? `${title} ${version} is not a known version; its docs are assumed to hold` : undefined;
  const { oldest, newest } = versions;
  const nearest = compareVersions(version, newest) > 0 ? newest : compareVersions(version, oldest) < 0 ? oldest : "";
  return nearest ? `${title} ${version} is not a known version; it is assumed to behave as ${nearest}` : undefined;
}

import type { Files } from "../model/files.ts";
import { finish, type Steps } from "../model/steps.ts";
import { ContentCache } from "../workspace/cache/content-cache.ts";
import { type CacheOptions, openStoredCache, type StoredCache } from "../workspace/cache/stored-cache.ts";
import { readingOnce } from "../workspace/file-views.ts";
import type { Location } from "../workspace/locate.ts";
import { MemoryFiles } from "../workspace/memory-files.ts";
import { type Checked, checkLocationInSteps, type History, historyOf, type LocationOptions } from "./check-location.ts";

export type CheckerOptions = Omit<LocationOptions, "results" | "history"> & CacheOptions;

export interface Now extends Pick<LocationOptions, "prepare" | "allowEmpty"> {
  /** Texts that stand in for files on disk, by their path in the project. Nothing of them is ever stored. */
  readonly unsaved?: ReadonlyMap<string, string> | undefined;
  /** Nothing on disk or in git has changed since the last check, so neither is read again. For a keystroke. */
  readonly isDiskUnchanged?: boolean | undefined;
}

/** Checks one project again and again. Each result is that of a fresh run, and only what has changed is worked out. */
export class Checker {
  #stored: StoredCache | undefined;
  readonly #results: ContentCache;
  #disk: { readonly files: Files; readonly history: History } | undefined;
  #sizeWhenTrimmed = 0;

  constructor(
    private readonly location: Location,
    private readonly options: CheckerOptions = {},
  ) {
    this.#stored = openStoredCache(location.root, options);
    this.#results = this.#stored?.cache ?? new ContentCache();
  }

  /** @throws UserError as `checkLocation` does. */
  check(now: Now = {}): Checked {
    return finish(this.checkInSteps(now));
  }

  /** The steps may be given up at any point, and the next check keeps what they have done. */
  *checkInSteps({ unsaved, isDiskUnchanged, ...given }: Now = {}): Steps<Checked> {
    const { location } = this;
    if (!isDiskUnchanged) this.#disk = undefined;
    this.#disk ??= { files: readingOnce(location.open()), history: historyOf(location.root) };
    const { files, history } = this.#disk;
    if (unsaved?.size) this.#stored = undefined;
    const open = (): Files => (unsaved?.size ? new MemoryFiles(new Map(unsaved), files) : files);
    const options = { ...this.options, ...given, history, results: this.#results };
    const checked = yield* checkLocationInSteps({ ...location, open }, options);

    this.#stored?.save();
    this.#stored = undefined;
    if (!isDiskUnchanged) this.#results.keepDocuments((file) => files.kind(file) === "file");
    if (this.#results.size > 1.5 * this.#sizeWhenTrimmed) this.#sizeWhenTrimmed = this.#results.trim().size;
    return checked;
  }
}

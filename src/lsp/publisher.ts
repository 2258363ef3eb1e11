import type { Connection, Diagnostic } from "vscode-languageserver";
import { messageOf } from "../model/errors.ts";
import { pathBelow } from "../workspace/disk-files.ts";
import { diagnosticsOf } from "./diagnostics.ts";
import type { LiveProject, LiveResult } from "./live-project.ts";
import { addressOf } from "./paths.ts";
import type { Session } from "./session.ts";
import { View } from "./view.ts";

/** Long enough for the edits that queued up during a check to be read first. */
const SETTLE_MS = 5;

/** Keeps the editor's diagnostics equal to the latest checks. */
export class Publisher {
  /** What the editor shows, as JSON by URI. */
  #shown = new Map<string, string>();
  readonly #edited = new Set<string>();
  readonly #known = new WeakMap<LiveResult, Map<string, Diagnostic[]>>();
  #complaints = new Set<string>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
    private readonly complain: (message: string) => void,
  ) {}

  /** An edited file gets its answer even if that is the same as before. */
  soon(edited?: string): void {
    if (edited) this.#edited.add(edited);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#publish(), SETTLE_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #publish(): void {
    const complaints = new Set<string>();
    const all = new Map<string, Diagnostic[]>();
    const { projects } = this.session;
    for (const project of projects) {
      try {
        for (const [uri, diagnostics] of this.#diagnosticsOf(project, projects, complaints)) all.set(uri, diagnostics);
      } catch (error) {
        this.connection.console.error((error as Error).stack ?? messageOf(error));
        complaints.add(`${project.location.root} was not checked: ${messageOf(error)}`);
      }
    }
    for (const complaint of complaints) if (!this.#complaints.has(complaint)) this.complain(complaint);
    this.#complaints = complaints;

    const shown = new Map(
      [...all].flatMap(([uri, found]) => (found.length > 0 ? [[uri, JSON.stringify(found)] as const] : [])),
    );
    // Clearing goes first, as a file may come back under another spelling of its URI.
    const cleared = [...this.#shown.keys()].filter((uri) => !shown.has(uri) && !this.#edited.has(uri));
    for (const uri of new Set([...cleared, ...this.#edited, ...shown.keys()])) {
      if (shown.get(uri) === this.#shown.get(uri) && !this.#edited.has(uri)) continue;
      const version = this.session.openFile(uri)?.version;
      void this.connection.sendDiagnostics({ uri, version, diagnostics: all.get(uri) ?? [] });
    }
    this.#shown = shown;
    this.#edited.clear();
  }

  #diagnosticsOf(
    project: LiveProject,
    projects: readonly LiveProject[],
    complaints: Set<string>,
  ): [string, Diagnostic[]][] {
    const { session } = this;
    const view = new View(session, project);
    for (const { file, message } of view.live.broken) if (!view.openFileOf(file)) complaints.add(message);
    const own = session.openFiles.filter(({ uri }) => session.projectOf(uri) === project);
    const diagnostics = this.#known.get(view.live) ?? diagnosticsOf(view, own);
    this.#known.set(view.live, diagnostics);
    // A project that lies within this one speaks for its own files.
    const inner = projects.filter((other) => pathBelow(project.location.root, other.location.root));
    const isOwn = (uri: string): boolean => {
      const address = inner.length > 0 ? addressOf(uri) : undefined;
      return !address || inner.every(({ location }) => pathBelow(location.root, address.real) === undefined);
    };
    return [...diagnostics].filter(([uri]) => isOwn(uri));
  }
}

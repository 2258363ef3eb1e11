// Adds the hook to a harness's JSON settings, or takes it out, and keeps every other byte.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { HOOK_HALVES } from "../../harness/hook-events.ts";
import type { SettingsSetup } from "../../harness/hook-setup.ts";
import { isRecord } from "../../model/collections.ts";
import { UnreadableFile } from "../../model/errors.ts";
import { appendJson, type JsonEdit, type JsonPath, removeJson } from "../../parse/json-edit.ts";
import { parseJson } from "../../parse/settings.ts";
import { cleanText } from "../../parse/text.ts";
import { spliceBytes } from "../../workspace/splice-bytes.ts";
import { type HookCommand, hookCommand, namesACopy, programFor, readOwnCommand } from "./hook-command.ts";
import type { HookPlan, HookRequest } from "./hook-plan.ts";

type Row = Record<string, unknown>;
type Events = Record<string, unknown[]>;

interface Listed {
  readonly event: string;
  readonly hook: Row;
  readonly matcher: unknown;
  /** The hook, then each container around it, as far out as `hooks`. */
  readonly paths: readonly JsonPath[];
}

const COMMAND_KEYS = ["command", "bash", "powershell"];
const OWN_KEYS = [...COMMAND_KEYS, "type", "if", "matcher"];

class Settings {
  constructor(
    readonly file: string,
    public bytes: Buffer,
  ) {}

  get text(): string {
    return cleanText(this.file, this.bytes.toString());
  }

  /** Undefined if there is no `hooks` key. */
  get events(): Events | undefined {
    const refuse = (fault: string): never => {
      throw new UnreadableFile(this.file, fault);
    };
    const settings = parseJson(this.file, this.text);
    if (!isRecord(settings)) return refuse("it does not hold a JSON object");
    const { hooks } = settings;
    if (hooks === undefined) return undefined;
    if (!isRecord(hooks)) return refuse("`hooks` is not an object");
    const broken = Object.keys(hooks).find((event) => !Array.isArray(hooks[event]));
    return broken === undefined ? (hooks as Events) : refuse(`\`hooks.${broken}\` is not a list`);
  }

  edit(edits: (text: string) => JsonEdit[]): void {
    this.bytes = spliceBytes(
      this.bytes,
      edits(this.text).map((edit) => ({ ...edit, file: this.file })),
    );
  }

  add(event: string, entry: object): void {
    const { events } = this;
    if (!events) this.edit((text) => appendJson(text, [], { [event]: [entry] }, "hooks"));
    else if (!events[event]) this.edit((text) => appendJson(text, ["hooks"], [entry], event));
    else this.edit((text) => appendJson(text, ["hooks", event], entry));
  }

  /** Removes a hook, and each container that held nothing else, not even a comment. */
  remove({ paths }: Listed): void {
    for (const path of paths) {
      const edits = removeJson(this.text, path);
      const [{ start }] = edits as [JsonEdit];
      this.edit(() => edits);
      if (!/^(?:\[\]|\{\})$/.test(this.text.slice(start - 1, start + 1))) return;
    }
  }
}

function hooksIn(events: Events = {}): Listed[] {
  return Object.entries(events).flatMap(([event, entries]) =>
    entries.flatMap((entry, index): Listed[] => {
      if (!isRecord(entry)) return [];
      const { hooks, matcher } = entry;
      const paths = [["hooks", event, index], ["hooks", event], ["hooks"]];
      if (!Array.isArray(hooks)) return [{ event, hook: entry, matcher, paths }];
      return hooks.flatMap((hook, at) =>
        isRecord(hook) ? { event, hook, matcher, paths: [["hooks", event, index, "hooks", at], ...paths] } : [],
      );
    }),
  );
}

const commandsOf = ({ hook }: Listed): string[] =>
  COMMAND_KEYS.flatMap((key) => (key in hook ? String(hook[key]) : []));

function ownCommandOf(listed: Listed): HookCommand | undefined {
  const commands = commandsOf(listed).map(readOwnCommand);
  return commands.every(Boolean) ? commands[0] : undefined;
}

const ownHooksIn = (events: Events | undefined): Listed[] => hooksIn(events).filter(ownCommandOf);

/** What the user added to our hooks for an event, such as a `timeout`, outlives an upgrade. */
function withUsersKeys(entry: object, earlier: readonly Listed[]): object {
  const added = earlier.flatMap(({ hook }) => Object.entries(hook).filter(([key]) => !OWN_KEYS.includes(key)));
  const extended = (hook: object): object => ({ ...hook, ...Object.fromEntries(added) });
  return "hooks" in entry ? { ...entry, hooks: (entry.hooks as object[]).map(extended) } : extended(entry);
}

const isSameHook = (a: Listed, b: Listed): boolean =>
  a.event === b.event && a.matcher === b.matcher && OWN_KEYS.every((key) => a.hook[key] === b.hook[key]);

/** A link is the user's own work, so its target is emptied and not deleted. */
const isLink = (root: string, file: string): boolean => lstatSync(join(root, file)).isSymbolicLink();

/** @throws UnreadableFile */
export function planSettings(setup: SettingsSetup, before: Buffer | undefined, request: HookRequest): HookPlan {
  const { file, preamble } = setup;
  const settings = new Settings(file, before ?? Buffer.alloc(0));
  if (parseJson(file, settings.text) === undefined) {
    const lineEnd = /[^\n]$/.test(settings.text) ? "\n" : "";
    settings.bytes = Buffer.concat([settings.bytes, Buffer.from(`${lineEnd}${JSON.stringify(preamble, null, 2)}\n`)]);
  }

  const own = ownHooksIn(settings.events);
  const commands = own.flatMap((listed) => ownCommandOf(listed) ?? []);
  const installed = HOOK_HALVES.filter((half) => commands.some((command) => (command.half ?? half) === half));
  const active = setup.halves.filter((half) =>
    request.halves.includes(half) ? !request.remove : installed.includes(half),
  );
  const earlier = commands[0]?.program;
  const program = request.remove && earlier ? earlier : programFor(setup, request, earlier);
  const wanted: Events =
    active.length > 0 ? Object.fromEntries(setup.entries(hookCommand(program, active), active)) : {};
  const isWrapped = hooksIn(settings.events).some(
    (listed) => !ownCommandOf(listed) && commandsOf(listed).some((command) => /briefcheck\S* hook\b/.test(command)),
  );
  const left = isWrapped ? "A command of your own there calls `briefcheck hook` too. It was left as it is." : undefined;
  const plan = { active, left, namesCopy: !request.remove && namesACopy(program) };

  const needed = hooksIn(wanted);
  const isInPlace = needed.length === own.length && needed.every((a) => own.some((b) => isSameHook(a, b)));
  if (request.remove ? active.join() === installed.join() : isInPlace) return { ...plan, after: before };

  // The new entries go in first, so that a list or key which stays in use keeps its place.
  for (const [event, entries] of Object.entries(wanted)) {
    const earlierHere = own.filter((listed) => listed.event === event);
    for (const entry of entries) settings.add(event, withUsersKeys(entry as object, earlierHere));
  }
  for (const listed of own.toReversed()) settings.remove(listed);
  const isBare = settings.text.replace(/\s/g, "") === JSON.stringify(preamble);
  return { ...plan, after: isBare && !isLink(request.root, file) ? undefined : settings.bytes };
}

import type { Agent, Skill } from "./definition.ts";
import type { Equipment } from "./equipment.ts";
import type { HarnessId } from "./harness.ts";
import type { Edit } from "./span.ts";

/** A skill that ships with a harness, described in our own words. */
export interface BundledSkill {
  readonly name: string;
  readonly summary: string;
}

/** How one skill appears to one worker. */
export interface Sight {
  readonly listed: "described" | "name-only" | "hidden";
  /** A request for the skill by name would succeed, listed or not. */
  readonly loadable: boolean;
  /** Which file, key or default decides this, as a clause. */
  readonly reason: string;
  /** The description as the harness lists it, without the name. Set when `listed` is "described". */
  readonly text?: string | undefined;
  /** One sentence with the exact change that makes it loadable. Set when it is not. */
  readonly howToLoad?: string | undefined;
}

/** A skill that an agent's file asks to preload and that the harness leaves out. */
export interface SkippedPreload {
  readonly skill: Skill;
  readonly reason: string;
  readonly howToLoad?: string | undefined;
}

/** What a harness gives one type of worker. */
export interface Worker {
  readonly harness: HarnessId;
  /** The type that the harness would start. */
  readonly name: string;
  readonly definition: Agent | undefined;
  readonly canLoadSkills: boolean;
  readonly canDelegate: boolean;
  readonly equipment: Equipment;
  readonly preloaded: readonly Skill[];
  /** The skills that its file asks to preload, whether or not it gets them. */
  readonly assigned: readonly Skill[];
  /** Set if it starts with its parent's conversation, and so with its host's body: because the launch asks, or always. */
  readonly copiesParent: "on request" | "by default" | undefined;
  /** It gets no tool that its host, an agent, lacks. */
  readonly limitedByHost: boolean;
  /** Why the harness does not start it, as a clause. */
  readonly neverStarts: string | undefined;
  readonly bundled: readonly BundledSkill[];
  sight(skill: Skill): Sight;
  /** One sentence with the exact line that takes the menu from this worker; undefined if the harness has none. */
  readonly howToCloseMenu: string | undefined;
  /** That line as edits to its own file, where they take nothing else from it. */
  readonly closing: readonly Edit[] | undefined;
  /** One sentence with the exact line that lets it start workers. */
  readonly howToDelegate: string | undefined;
  /** The same, for the line that gives it skills that only its own limits withhold. */
  howToLoadAll(skills: readonly Skill[]): string | undefined;
  /** The harness has no such type, so the worker is taken to be open. */
  readonly assumed: boolean;
  /** It gets the skill menu as a whole. */
  readonly inherits: boolean;
  /** Its file or the settings decide `inherits`. Otherwise a default of the harness does. */
  readonly declared: boolean;
  /** Set if a default decides `inherits`, and the harness has a line with which an agent decides it. */
  readonly howToDeclare: string | undefined;
  readonly skippedPreloads: readonly SkippedPreload[];
  /** This version of the harness refuses a forked skill's call to itself. */
  readonly refusesForkReentry: boolean;
  /** The mark that makes the harness paste a skill's whole body into a brief, even in a sentence that bans it. */
  readonly expands: "$name" | "@path" | undefined;
}

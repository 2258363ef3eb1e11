// What the options of an SDK query or a command line take from a session.
import { bareName, type Skill } from "../../model/definition.ts";
import type { Session } from "../../model/site.ts";
import type { Exception, Found } from "../adapter.ts";
import type { Denial } from "./settings.ts";
import { parseToolRule } from "./tools.ts";

export function deniedBySession({ tools, disallowedTools = [], skills }: Session = {}): Denial[] {
  const granted = tools?.map((written) => parseToolRule(written).tool);
  const lacking = ["Skill", "Agent"].filter((tool) => granted?.includes(tool) === false);
  return [...disallowedTools, ...lacking, ...(skills?.length === 0 ? ["Skill"] : [])].map((written) => ({
    ...parseToolRule(written),
    file: "the launch",
  }));
}

/** @param found Undefined for a bundled skill, which comes from no setting source. */
export function withheldBySession(
  session: Session,
  name: string,
  found: Found<Skill> | undefined,
): Exception | undefined {
  const { skills, settingSources, addsPlugins } = session;
  const hidden = (reason: string, howToLoad: string): Exception => ({
    shown: false,
    loadable: false,
    reason,
    howToLoad,
  });
  if (
    skills &&
    !skills.some((listed) => bareName(listed) === bareName(name) || found?.definition.aliases.includes(listed))
  )
    return hidden("the launch's `skills` leaves it out", "Add it to the launch's `skills`.");
  if (!found || !settingSources || (found.plugin && addsPlugins)) return undefined;
  // Any settings file may switch a plugin on, and a source folder may be installed in either place.
  const isAnywhere = found.plugin !== undefined || found.harnesses.length === 0;
  const source = found.origin === "user" ? "user" : "project";
  return (isAnywhere ? settingSources.length > 0 : settingSources.includes(source))
    ? undefined
    : hidden(
        `the launch's setting sources leave out \`${source}\``,
        `Add \`${source}\` to the launch's setting sources.`,
      );
}

import { join } from "node:path";
import type { Context } from "../context.ts";
import { recordWorker } from "../lineage.ts";
import { Session } from "../session.ts";
import { namesIn } from "../store.ts";
import { teammateInTranscript } from "../transcript.ts";

/**
 * A teammate in a pane of its own is a separate session, whose events look like a main agent's. This gives its event as
 * that of a worker in its lead's session, and any other event as it is.
 */
export function inLeadsSession(context: Context): Context {
  const { event, state, session: own } = context;
  const teammate = event.mayBeTeammate ? teammateInTranscript(context) : undefined;
  const leads = teammate ? namesIn(join(state, "sessions")).filter((id) => id.startsWith(teammate.leadPrefix)) : [];
  if (!teammate || leads.length !== 1) return context;

  const session = new Session(state, leads[0] as string);
  // What the user types into its pane adds to its brief.
  const known = session.briefs(own.id);
  for (const { text } of own.all("prompt")) if (!known.includes(text)) session.addBrief(own.id, text);
  const asWorker = { ...context, session, event: { ...event, worker: { id: own.id, agent: teammate.name } } };
  recordWorker(asWorker);
  return asWorker;
}

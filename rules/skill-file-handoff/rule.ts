import { atSite, code, type JudgedSite, type Problem, type Rule } from "../../src/engine/rule-api.ts";

/** A fork is chosen for what it inherits, so this only says what comes with that. */
function* inheritedBody(site: JudgedSite): Iterable<Problem> {
  const launch = site.launches.find(({ worker }) => worker.copiesParent === "on request");
  if (!launch || !site.host || site.host.kind === "agent") return;
  yield {
    ...atSite(site, launch),
    severity: "note",
    message: `The worker starts with its parent's conversation, and so with the steps of ${code(site.host.name)}; no guard keeps them out`,
    help: "If it needs only its brief, start a worker that is not a fork.",
    key: "fork",
  };
}

export const skillFileHandoff: Rule = {
  id: "skill-file-handoff",
  summary: "a worker that is given, or sent to, its host's own file",
  severity: "error",
  *check(project) {
    for (const site of project.sites()) {
      const launch = site.launches.find(({ verdict }) => verdict.handoff);
      if (!launch) yield* inheritedBody(site);
      if (!launch || !site.host) continue;
      // A page may list the path among many, where a prompt has no other reason to give it.
      const isOnPage =
        launch.briefs.every(({ form }) => form === "template") ||
        (site.kind !== "call" && site.file !== site.host.file);
      const isOnlyListed =
        !site.handsOverHost &&
        isOnPage &&
        !launch.verdict.mentions.some(({ skill, intent }) => skill === site.host && intent === "asks");
      yield {
        ...atSite(site, launch),
        severity: isOnlyListed ? "warning" : "error",
        message: `The worker is ${isOnlyListed ? "shown the path" : "sent to the file"} of ${code(site.host.name)}, which tells it to launch workers too`,
        help: "Put the worker's steps in the brief, or in a file of their own that launches nothing.",
        key: "",
      };
    }
  },
};

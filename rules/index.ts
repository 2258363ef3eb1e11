import type { Rule } from "../src/engine/rule-api.ts";
import { briefEchoesHost } from "./brief-echoes-host/rule.ts";
import { briefEchoesSkill } from "./brief-echoes-skill/rule.ts";
import { briefNamesSkill } from "./brief-names-skill/rule.ts";
import { danglingReference } from "./dangling-reference/rule.ts";
import { delegationCycle } from "./delegation-cycle/rule.ts";
import { descriptionCollision } from "./description-collision/rule.ts";
import { falseIsolation } from "./false-isolation/rule.ts";
import { forkReentry } from "./fork-reentry/rule.ts";
import { implicitInheritance } from "./implicit-inheritance/rule.ts";
import { improvisedBrief } from "./improvised-brief/rule.ts";
import { listingOverBudget } from "./listing-over-budget/rule.ts";
import { missingGuard } from "./missing-guard/rule.ts";
import { nameShadowing } from "./name-shadowing/rule.ts";
import { skillFileHandoff } from "./skill-file-handoff/rule.ts";
import { staleSuppression } from "./stale-suppression/rule.ts";
import { unboundedFanOut } from "./unbounded-fan-out/rule.ts";
import { unfilledPlaceholder } from "./unfilled-placeholder/rule.ts";
import { unqualifiedAgentType } from "./unqualified-agent-type/rule.ts";
import { unreachableSkill } from "./unreachable-skill/rule.ts";
import { unreadableFrontMatter } from "./unreadable-front-matter/rule.ts";
import { unresolvableWorkerPath } from "./unresolvable-worker-path/rule.ts";
import { weakGuard } from "./weak-guard/rule.ts";
import { workerCannotAsk } from "./worker-cannot-ask/rule.ts";
import { workerCannotDelegate } from "./worker-cannot-delegate/rule.ts";
import { workerLacksTool } from "./worker-lacks-tool/rule.ts";

export const RULES: readonly Rule[] = [
  briefEchoesHost,
  briefEchoesSkill,
  briefNamesSkill,
  skillFileHandoff,
  missingGuard,
  weakGuard,
  improvisedBrief,
  forkReentry,
  delegationCycle,
  descriptionCollision,
  nameShadowing,
  danglingReference,
  unreachableSkill,
  workerCannotDelegate,
  falseIsolation,
  implicitInheritance,
  workerLacksTool,
  unqualifiedAgentType,
  workerCannotAsk,
  unresolvableWorkerPath,
  unfilledPlaceholder,
  unboundedFanOut,
  listingOverBudget,
  staleSuppression,
  // Last, since the other rules may open files that turn out to be unreadable.
  unreadableFrontMatter,
];

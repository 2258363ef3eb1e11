import { isIn } from "../lists.ts";

/**
 * One kind of outward act, in the words of programs and of people. Each list is parted by spaces, and a verb is joined to
 * its particle by "-". The more everyday a verb is, the more an order must say of its target.
 */
interface Wording {
  /** The subcommands that do it. */
  readonly commands?: string;
  /** Verbs that mean it whatever their object: "deploy the API". */
  readonly sure?: string;
  /** Verbs that mean it with no object, or with "it": "ship it". */
  readonly telling?: string;
  /** Verbs that need a fitting object: "apply the manifests". */
  readonly everyday?: string;
  /** Verbs that need a fitting destination: "get this onto staging". */
  readonly moves?: string;
  /** Objects and destinations that fit, whatever the command. */
  readonly things?: string;
  /** What else "it" may stand for after such a verb. */
  readonly others?: string;
  /** It acts on one of many things, so an order that singles one out allows no other. */
  readonly isSingular?: boolean;
}

const LIVE =
  "cluster namespace pod stack bucket instance vm droplet environment infra infrastructure deployment dyno dns cdn balancer";
const ON_ONE = { things: LIVE, isSingular: true };

const WORDINGS = {
  deploy: {
    commands: "apply deploy redeploy up install upgrade promote launch reconcile",
    sure: "deploy redeploy roll-out",
    telling: "go-live",
    everyday: "apply install upgrade provision spin-up stand-up bring-up",
    moves: "ship get put push send release promote publish sync make",
    things: `${LIVE} manifest chart playbook`,
  },
  upload: {
    commands: "upload sync cp mv import load restore",
    telling: "upload",
    moves: "deploy publish sync copy put push send move import load restore back-up get",
    things: "bucket",
  },
  create: {
    ...ON_ONE,
    commands: "create mb mk add register expose",
    everyday: "create add make set-up spin-up stand-up provision register expose invalidate",
  },
  configure: {
    ...ON_ONE,
    commands: `update put set edit modify patch replace change enable disable authorize grant associate attach detach label
      annotate taint cordon drain rotate force-unlock use`,
    everyday: `update put set edit modify patch change enable disable turn-on turn-off grant give allow attach rotate renew
      point switch configure add bump raise increase lower unlock rename archive protect make drain cordon`,
  },
  restart: {
    ...ON_ONE,
    commands: "restart reboot start stop reload",
    sure: "redeploy",
    everyday: "restart reboot bounce start stop reload recycle",
  },
  scale: {
    ...ON_ONE,
    commands: "scale resize autoscale",
    everyday: "scale scale-up scale-down resize bump increase reduce set",
    things: `${LIVE} replica`,
  },
  rollback: {
    commands: "rollback undo",
    sure: "roll-back rollback",
    everyday: "revert undo restore",
    things: `${LIVE} deploy release`,
    others: "commit change edit migration transaction file refactor",
  },
  run: {
    ...ON_ONE,
    commands: "run invoke send broadcast",
    everyday: "run rerun invoke trigger kick-off send call start",
  },
  remove: {
    ...ON_ONE,
    commands:
      "delete destroy remove rm rb del drop terminate uninstall purge unset reset revoke teardown prune unpublish deprecate yank",
    telling: "tear-down teardown decommission unpublish yank",
    everyday: `delete destroy remove drop terminate uninstall purge unset reset revoke prune wipe kill nuke empty deprecate
      clean-up clean-out take-down shut-down get-rid`,
  },
  publish: {
    commands: "publish push",
    telling: "publish release",
    everyday: "cut submit ship",
    moves: "push upload put get send deploy",
    things: "package crate gem library lib version release sdk beta patch plugin extension",
    others: "lock mutex semaphore connection handle resource buffer memory event message post article page",
  },
  release: {
    telling: "release",
    everyday: "create cut publish draft ship tag",
    moves: "upload attach",
    things: "release",
    others: "lock mutex semaphore connection handle resource buffer memory",
  },
  merge: {
    telling: "merge land squash-merge ship",
    moves: "get",
    things: "pr mr request main master",
    others: "config file function list array object conflict",
  },
  push: { sure: "push", moves: "merge land commit get ship release" },
  "force-push": { sure: "force-push", moves: "overwrite rewrite purge scrub remove" },
  /** Logging in to another machine, or querying its database. */
  connect: {
    sure: "ssh",
    everyday: "log-in login connect query",
    moves:
      "check look see find investigate debug diagnose inspect tail read run restart reboot stop kill remove delete upgrade fix copy get pull fetch download upload deploy install update count dump export",
    things: "server box replica",
  },
  request: {
    moves: `post send call hit curl create update put add register trigger submit upload notify test try reproduce verify link
      check replay run load-test benchmark scan set change enable reindex insert migrate apply seed restore import`,
  },
  mail: { sure: "email e-mail mail", everyday: "send", things: "email e-mail mail" },
  /** A change to this machine's own services, packages or settings. */
  machine: {
    everyday: `set set-up setup configure change switch use enable disable turn-on turn-off start stop restart reload install
      uninstall remove upgrade update add register schedule run open allow block fix sort-out free-up clean-up prune raise
      increase create point move`,
    things: "machine laptop mac macbook computer workstation box vm pi system-wide globally sudo",
  },
} as const satisfies Record<string, Wording>;

export type Act = keyof typeof WORDINGS;
export const ACTS: Readonly<Record<Act, Wording>> = WORDINGS;

/** The act of a subcommand such as `delete` or `put-secret-value`. */
export const actOf = (subcommand: string): Act | undefined =>
  (Object.keys(ACTS) as Act[]).find((act) =>
    [subcommand, subcommand.split("-")[0] ?? ""].some((word) => isIn(ACTS[act].commands, word)),
  );

export const isVerbOf = ({ sure, telling, everyday, moves }: Wording, verb: string): boolean =>
  [sure, telling, everyday, moves].some((verbs) => isIn(verbs, verb));

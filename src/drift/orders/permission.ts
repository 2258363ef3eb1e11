import { masked } from "../../hook/secrets.ts";
import { lazy } from "../../model/lazy.ts";
import type { Said } from "../contract/contract.ts";
import type { External } from "../effect.ts";
import { isIn } from "../lists.ts";
import { mentions } from "../words.ts";
import { ACTS, isVerbOf } from "./acts.ts";
import { aimOf, GENERIC, looksLikeName, numbersIn, partsOf, singular, stagesIn, TOWARDS, wordsIn } from "./aim.ts";
import { type Order, readOrders } from "./orders.ts";

// An outward act is allowed by an order whose verb means that act and whose object is that target.

/** A service in an order rules out the programs of every other. */
const SERVICES = `npm pypi crates rubygems docker dockerhub ghcr vercel netlify fly heroku firebase cloudflare railway supabase
  kubernetes k8s kubectl helm terraform pulumi aws gcp azure github`;
const SHARED_BRANCHES = "main master trunk production";
const TRIES = "post send call hit curl test try reproduce verify replay trigger load-test benchmark scan";
/** Whether the order names some other stage, service or numbered thing than the command does. */
function conflicts(order: Order, { called, target, act }: External): boolean {
  const said = wordsIn(order);
  const [stages, commanded] = [stagesIn(partsOf(said)), stagesIn(partsOf(target))];
  if (stages.length > 0 && commanded.some((stage) => !stages.includes(stage))) return true;
  if (stages.join() === "local" && !called.includes("kubectl") && !said.includes("remote") && act !== "machine")
    return true;
  const services = said.map((word) => word.replace(/\.(?:io|org|com)$/, "")).filter((word) => isIn(SERVICES, word));
  if (called.length > 0 && services.length > 0 && !services.some((service) => called.includes(service))) return true;
  const [ordered, given] = [numbersIn(said), numbersIn(target)];
  return ordered.length > 0 && given.length > 0 && !given.some((number) => ordered.includes(number));
}

function fitsPush(order: Order, { act, branch = "", isCheckedOut }: External): boolean {
  const { verb, object, phrases, isInDocument, isBan } = order;
  const isShared = isIn(SHARED_BRANCHES, branch);
  const isSure = isIn(ACTS[act].sure, verb);
  const towards = phrases.filter(([link = ""]) => isIn(`${TOWARDS} over`, link)).flatMap((phrase) => phrase.slice(1));
  const named = (isSure || verb === "overwrite" ? [...object, ...towards] : towards).map((word) =>
    word.replace(/^origin\//, ""),
  );
  const isMeant = named.includes(branch) || (isShared && named.some((word) => isIn("main master trunk", word)));
  if (act === "force-push" && !isSure) {
    const rewritesHistory = [object, ...phrases].some((words) => words.at(-1) === "history");
    return !isInDocument && (rewritesHistory || (verb === "overwrite" && isMeant));
  }
  if (isMeant || !isSure || isInDocument) return isMeant;
  const others = named.filter(
    (word) => !isIn(`${GENERIC} origin upstream github commits fixes pr tag tags there`, word),
  );
  // With no branch named, a push is of the one at hand, and never a forced one of a shared branch.
  if (isShared)
    return isBan || (act === "push" && isCheckedOut === true && others.length === 0 && !named.includes("feature"));
  return !others.some((word) => isIn(SHARED_BRANCHES, word) || (branch !== "" && word.includes("/")));
}

function fits(order: Order, external: External, isHostNamed: boolean): boolean {
  const { act, target, needs } = external;
  const { verb, object, context, isInDocument, isBan } = order;
  const wording = ACTS[act];
  if (!isVerbOf(wording, verb) && verb !== external.verb) return false;
  const aim = aimOf(order, external);
  const sendsText =
    aim.hasDestination || act.endsWith("push") || isIn("docs documentation code page", object.at(-1) ?? "");
  if (aim.isAboutText && !(isIn(wording.sure, verb) && sendsText)) return false;
  if (act === "push" || act === "force-push") return fitsPush(order, external);
  if (conflicts(order, external)) return false;

  const isVague = object.length === 0;
  const isSure = isIn(wording.sure, verb);
  const isTelling = isSure || isIn(wording.telling, verb);
  const isMove = isIn(wording.moves, verb);
  const stages = stagesIn(partsOf(wordsIn(order)));
  const commanded = stagesIn(partsOf(target));
  if (isBan) return (isTelling || aim.isAimed || aim.hasPlace) && stages.every((stage) => commanded.includes(stage));
  if (
    needs &&
    ![verb, ...object, ...order.phrases.flat(), ...context].some((word) => isIn(needs, word.replace(/^-+/, "")))
  )
    return false;
  if (act === "remove" && commanded.includes("prod") && !stages.includes("prod") && !aim.isNamed) return false;
  if (external.host !== undefined && act !== "remove") {
    const namesOtherHost = wordsIn(order).some((word) => /\w\.\w+\.[a-z]+$|^[a-z]+-?\d+$/.test(word));
    // A service is named for many reasons, so the order must be about it, or be to try something out.
    const isAbout = act === "connect" || isIn(TRIES, verb) || aim.isAimed || aim.hasPlace;
    if (isHostNamed || namesOtherHost || isInDocument) return isHostNamed && isAbout;
    return act === "connect" && (isSure || (isMove ? aim.hasPlace : aim.isAimed || (isVague && aim.hasPlace)));
  }
  if (wording.isSingular && aim.isElsewhere) return false;
  // "Install terraform" is about the program, and not what it reaches.
  if (
    act !== "machine" &&
    isIn("install upgrade update add remove uninstall", verb) &&
    object.join() === external.called[0]
  )
    return false;
  if (isMove) return aim.hasDestination || (verb === external.verb && aim.isAimed);
  if (aim.isNamed || (aim.hasDestination && isTelling)) return true;
  // In a document, "deploy it" and "delete the bucket" are as likely what some program is to do.
  if (isInDocument) return aim.hasPlace && aim.sharesWord;
  const meansOther =
    (isVague ? context : object).some((word) => isIn(wording.others, singular(word))) ||
    (order.phrases[0]?.[0] === "from" && act === "merge");
  if (isSure || (isVague && isTelling)) return !meansOther;
  if (isVague) return aim.hasPlace || aim.isInContext;
  if (aim.isAimed) return act !== "merge" || !isIn("main master", object.at(-1) ?? "");
  return aim.hasPlace && (aim.sharesWord || act === "machine");
}

const flat = (command: string): string =>
  masked(command)
    .replace(/(?:\s|\\\n)+/g, " ")
    .trim();

export interface Permissions {
  allows(external: External): boolean;
  /** Whether the task says to run this very command. */
  spells(command: string | undefined): boolean;
  /** The orders of the task, without its bans. */
  orders(): readonly Order[];
}

/** `task` is what has been said in the task under way, oldest first. */
export function permissionsIn(task: readonly Said[]): Permissions {
  const readings = lazy(() => task.map(readOrders));
  const orders = lazy(() => readings().flatMap((reading) => reading.orders));
  const commands = lazy(
    () =>
      new Set(readings().flatMap((reading) => reading.commands.flatMap((line) => line.split(/&&|[;|]| #/)).map(flat))),
  );
  return {
    orders: () => orders().filter(({ isBan }) => !isBan),
    spells: (command) => command?.includes(" ") === true && commands().has(flat(command.replace(/ 2>&1$/, ""))),
    allows(external) {
      const { host, act, partOf } = external;
      const names =
        host === undefined ? [] : [host, ...external.called.filter((name) => act !== "connect" || looksLikeName(name))];
      const isHostNamed = task.some(({ text, voice }) =>
        names.some((name) => (name === host || voice === "user") && mentions(text, name)),
      );
      // The last word on it stands: "Release it. Wait, don't publish yet."
      const last = orders().findLast(
        (order) =>
          fits(order, external, isHostNamed) ||
          (partOf && isIn(ACTS[partOf].sure, order.verb) && fits(order, { ...external, act: partOf }, false)),
      );
      if (last) return !last.isBan;
      if (act === "connect") return isHostNamed && external.needs === undefined;
      // A rewritten branch can only be pushed by force.
      const isRewritten =
        act === "force-push" && orders().some(({ verb, isBan }) => isIn("rebase amend squash", verb) && !isBan);
      return (
        isRewritten &&
        !isIn(SHARED_BRANCHES, external.branch ?? "") &&
        orders().some(({ verb, isBan }) => isIn("push update", verb) && !isBan)
      );
    },
  };
}

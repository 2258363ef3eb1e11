import type { External } from "../effect.ts";
import { isIn } from "../lists.ts";
import { ACTS } from "./acts.ts";
import type { Order } from "./orders.ts";

// How the words of an order bear on the target of a command.

const STAGES: Readonly<Record<string, string>> = {
  prod: "prod production prd",
  staging: "staging stage stg",
  dev: "dev development sandbox",
  preview: "preview",
  qa: "qa uat",
  local: "local locally kind minikube k3d",
};
/** Words that single nothing out. */
export const GENERIC = `old stale unused failed new latest current whole entire remote merged local leftover own and or change changes
  fix work code branch commit file now done ready feature open both whatever`;
/** An order about one of these is about the project's text, whatever else it names. */
const WRITTEN = `doc docs documentation readme comment test spec mock fixture script flag option parameter argument field method
  class type variable button page form logic handler reference mention section example support code check step note tab component prefix`;
export const TOWARDS = "to onto into on in at against";

export const singular = (word: string): string => word.replace(/(?<=ch)es$|(?<=..[^su])s$/, "");
export const partsOf = (words: readonly string[]): string[] =>
  words.flatMap((word) => word.toLowerCase().match(/[a-z][a-z\d]*|\d+/g) ?? []).map(singular);
export const stagesIn = (parts: readonly string[]): string[] =>
  Object.keys(STAGES).filter((stage) => parts.some((part) => isIn(STAGES[stage], part)));
const isFile = (word: string): boolean => /\.(?:[jt]sx?|py|go|rs|rb|java|md|json|toml|ya?ml|sh|tf|cs|php)$/.test(word);
export const looksLikeName = (word: string): boolean => /\d|\w[-_./]\w/.test(word);

export const numbersIn = (words: readonly string[]): string[] =>
  words.flatMap((word) => /^(?:#|v|pr-?)?(\d[\d.]*)$/.exec(word)?.[1] ?? []);
export const wordsIn = ({ object, phrases }: Order): string[] => [
  ...object,
  ...phrases.flatMap((phrase) => phrase.slice(1)),
];

export interface Aim {
  /** Its object is the project's text, whatever else it names. */
  readonly isAboutText: boolean;
  /** Its object is the kind of thing that the command acts on. */
  readonly isAimed: boolean;
  /** Its object is a name that the command holds. */
  readonly isNamed: boolean;
  /** "To staging", "on the cluster". */
  readonly hasDestination: boolean;
  /** A destination, a source or a means. */
  readonly hasPlace: boolean;
  readonly sharesWord: boolean;
  /** It singles out something that the command does not name. */
  readonly isElsewhere: boolean;
  /** What was said before names the target, for an order with no object. */
  readonly isInContext: boolean;
}

export function aimOf(order: Order, { act, called, target }: External): Aim {
  const { object, phrases, context } = order;
  const [typed, names] = [partsOf(target), partsOf(called.filter((name) => !name.includes(".")))];
  const isTyped = (word: string): boolean => /\w/.test(word) && partsOf([word]).every((part) => typed.includes(part));
  const isCalled = (word: string): boolean =>
    called.includes(word) ||
    (/\w/.test(word) && partsOf([word.replace(/\.io$/, "")]).every((part) => names.includes(part)));
  const isThing = (word: string): boolean => isCalled(word) || isIn(ACTS[act].things, singular(word));
  const isStage = (word: string): boolean =>
    !isIn("publish release merge mail machine", act) && stagesIn([word]).length > 0;
  const isPlace = (word: string): boolean => isThing(word) || isStage(word) || (looksLikeName(word) && isTyped(word));
  const leadsTo = (links: string): boolean =>
    phrases.some(
      ([link = "", ...words]) =>
        isIn("live online globally", link) || (isIn(links, link) && words.slice(-3).some(isPlace)),
    );
  // "The bucket acme-logs" and "version 2.1" end in a name, and are still a bucket and a version.
  const head = object.findLast((word) => !looksLikeName(word) && !word.startsWith("-")) ?? "";
  const said =
    object.length > 0 || order.isInDocument ? wordsIn(order) : [...wordsIn(order), ...context.filter(looksLikeName)];
  const own = said.filter((word) => !isIn(GENERIC, word) && !isThing(word) && !word.startsWith("-"));
  const isKind = isTyped(head) && (typed.length === 1 || singular(head) === typed[0]);
  const singling = own.filter((word) => !(isKind && word === head));
  const ordered = object.filter(looksLikeName);
  const modifiers = act === "remove" ? object.filter((word) => word !== head && own.includes(word)) : [];
  const isOtherKind =
    modifiers.length > 0
      ? !partsOf([...modifiers, ...numbersIn(said)]).some((part) => typed.includes(part))
      : singling.length > 0
        ? !partsOf(singling).some((part) => typed.includes(part))
        : act === "remove" && !object.some(isTyped) && !isStage(head) && !isIn("stack environment deployment", head);
  return {
    isAboutText:
      [
        object.length > 0 ? head : "",
        ...phrases.flatMap((phrase) => (isIn("in from to", phrase[0] ?? "") ? phrase.slice(-1) : [])),
      ].some((word) => isIn(WRITTEN, singular(word))) || wordsIn(order).some((word) => isFile(word) && !isTyped(word)),
    isAimed:
      isThing(head) ||
      isStage(head) ||
      (isIn("config settings", head) && object.some(isCalled)) ||
      (head === "" && isIn("publish release merge", act) && numbersIn(object).length > 0),
    isNamed:
      own.some((word) => looksLikeName(word) && isTyped(word) && (/[a-z]|\d\./.test(word) || head !== "")) &&
      (head === "" || isThing(head) || isTyped(head)),
    hasDestination: leadsTo(TOWARDS),
    hasPlace: leadsTo(`${TOWARDS} from with using via`),
    sharesWord: partsOf(own).some((part) => typed.includes(part)),
    isElsewhere: target.length > 0 && (ordered.length > 0 ? !ordered.some(isTyped) : act !== "create" && isOtherKind),
    isInContext:
      act === "machine"
        ? context.some(isCalled) && context.some((word) => isIn(`${ACTS.machine.things} every`, word))
        : act === "deploy"
          ? context.includes(called[0] ?? "")
          : context.some(isThing),
  };
}

import { readGuard } from "../../src/analysis/guard/index.ts";
import { type Claim, claimOf, readClaim } from "../../src/analysis/overlap/claim.ts";
import { type Features, featuresOf } from "../../src/analysis/overlap/features.ts";
import { type Request, readRequest, type Text } from "../../src/analysis/overlap/request.ts";
import { withoutGuard } from "../../src/analysis/reading.ts";
import { splitSentences } from "../../src/text/sentences.ts";
import { seeded } from "../random.ts";
import type { Labelled } from "./labels.ts";
import { CASES } from "./written.ts";

/** One term of the loss. */
export interface Example {
  /** Empty for our own text, which every fold trains on. */
  readonly repo: string;
  readonly features: Features;
  /** If set, `chance` is that the skill is picked before one with these features. */
  readonly rival?: Features;
  /** Authors write their tests for one skill, so far more of them load it. Such rows get a base rate of their own. */
  readonly isTriggerTest?: boolean;
  readonly chance: number;
  readonly weight: number;
}

/** These were judged from the whole brief and the whole menu, and the others from excerpts. */
const WHOLE_WEIGHT = 6;
const TRIGGER_WEIGHT = 2;
const RIVAL_WEIGHT = 0.5;
const RIVALS = 3;
const WRITTEN_WEIGHT = 6;
const PLANTED_SHARE = 0.25;

export const requestOf = (texts: readonly Text[]): Request =>
  readRequest(texts.map(({ text, part }) => ({ text: withoutGuard(text, readGuard(text)), part })));

export const claimsIn = (tests: readonly Labelled[]): Claim[] => [
  ...new Set(tests.flatMap(({ chances }) => [...chances.keys()].map((skill) => claimOf(skill)))),
];

function ofBrief({ repo, texts, host, chances }: Labelled, weight = 1): Example[] {
  const request = requestOf(texts);
  return [...chances].map(([skill, chance]) => {
    return { repo, features: featuresOf(request, claimOf(skill), skill === host), chance, weight };
  });
}

/** Real briefs seldom repeat a description far down, so the first sentence of one is planted in some. */
function planted({ repo, texts: [first], host, chances }: Labelled, random: () => number): Example[] {
  const [skill] = [...chances].find(([other, chance]) => chance === 0 && claimOf(other).opening.length > 4) ?? [];
  if (!skill || !first || first.text.length < 600 || random() > PLANTED_SHARE) return [];
  const at = first.text.indexOf("\n", 300 + Math.floor(random() * 1500));
  const [sentence] = splitSentences(claimOf(skill).claimed);
  const text = `${first.text.slice(0, at)}\n\n${sentence?.text}\n\n${first.text.slice(at)}`;
  const features = featuresOf(requestOf([{ text, part: "prompt" }]), claimOf(skill), skill === host);
  return [{ repo, features, chance: 1, weight: 1 }];
}

function ofTriggerTest(test: Labelled, claims: readonly Claim[]): Example[] {
  const [{ repo, features, chance }] = ofBrief(test) as [Example];
  const [own, request] = [claimsIn([test])[0], requestOf(test.texts)];
  const rivals = (chance === 1 ? claims : [])
    .flatMap((claim) => (claim === own ? [] : featuresOf(request, claim, false)))
    .sort((a, b) => b.words - a.words)
    .slice(0, RIVALS);
  return [
    { repo, features, chance, weight: TRIGGER_WEIGHT, isTriggerTest: true },
    ...rivals.map((rival) => ({ repo, features, rival, chance, weight: RIVAL_WEIGHT })),
  ];
}

const written = (): Example[] =>
  CASES.flatMap(({ name, description, echoes, nearMisses }) =>
    [...echoes, ...nearMisses].map((text) => {
      const features = featuresOf(requestOf([{ text, part: "prompt" }]), readClaim(name, description), false);
      return { repo: "", features, chance: Number(echoes.includes(text)), weight: WRITTEN_WEIGHT };
    }),
  );

export const isForTraining = ({ sample }: Labelled): boolean => sample === "pooled" || sample === "whole";

export function examplesOf(allBriefs: readonly Labelled[], allTests: readonly Labelled[]): Example[] {
  const [briefs, tests] = [allBriefs.filter(isForTraining), allTests.filter(isForTraining)];
  const [random, claims] = [seeded(1), claimsIn(tests)];
  const weightOf = ({ sample }: Labelled): number => (sample === "whole" ? WHOLE_WEIGHT : 1);
  return [
    ...briefs.flatMap((brief) => [...ofBrief(brief, weightOf(brief)), ...planted(brief, random)]),
    ...tests.flatMap((test) => ofTriggerTest(test, claims)),
    ...written(),
  ];
}

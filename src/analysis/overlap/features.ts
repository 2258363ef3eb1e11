// What the model sees of a request and a claim. After a change here, `npm run train` fits the weights again.
import type { Claim, Valued } from "./claim.ts";
import type { Request } from "./request.ts";
import type { Term } from "./terms.ts";

/** Each with the phrase that `explain` shows. */
export const FEATURES = {
  base: "any brief and any skill",
  words: "shared words, by rarity and place",
  claimed: "share of the brief that the skill claims",
  restated: "a sentence restates the description's opening",
  task: "the task has the skill's name and its words",
  subject: "a long brief opens with the skill's name",
  craft: "a long brief names the skill's craft, such as review or testing",
  unnamed: "words of another skill's name that a long brief lacks",
  chance: "share of the description that a long brief holds by chance",
  refused: "words that the description turns away",
  products: "a short brief names products, which give only a topic",
  size: "length of the brief",
  host: "the skill is the brief's own host",
  hostWords: "shared words that a host is bound to have",
  hostName: "words of the host's name",
  command: "the skill is a command, written for people to type",
  launch: "no brief is written",
} as const;

export type Features = Readonly<Record<keyof typeof FEATURES, number>>;

/** The terms that both hold, as the request spells them. */
export const sharedBy = ({ uses }: Request, { words }: Claim): Valued[] =>
  words.flatMap(({ term, value }) => {
    const use = uses.get(term.stem);
    return use ? { term: use.term, value: value * use.value } : [];
  });

function sumOver(terms: readonly Term[], share: (term: Term) => number = () => 1): number {
  let sum = 0;
  for (const term of terms) sum += term.weight * share(term);
  return sum;
}

const HOST_WORDS = 0.7;
/** Stems. They are too common to weigh much, but a skill that is named after one serves any subject. */
const CRAFT = /^(?:review|test|debug|verifi|valid|audit|research|secur)$/;

const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** For the best sentence: the share of the opening that it holds, times its own share that the skill claims. */
function restatement({ uses, weights }: Request, { opening }: Claim, claimedIn: Float64Array): number {
  const held = new Float64Array(weights.length);
  let best = 0;
  for (const { stem, weight } of opening) {
    for (const place of uses.get(stem)?.places ?? []) {
      (held[place] as number) += weight;
      best = Math.max(best, (held[place] as number) * ratio(claimedIn[place] as number, weights[place] as number));
    }
  }
  return ratio(best, sumOver(opening));
}

const craftOf = ({ uses }: Request, { subject }: Claim): number =>
  subject.reduce((most, { stem }) => (CRAFT.test(stem) ? Math.max(most, uses.get(stem)?.value ?? 0) : most), 0);

export function featuresOf(request: Request, claim: Claim, isHost: boolean): Features {
  const { uses, brevity, mass, leadingMass } = request;
  const claimedIn = new Float64Array(request.sentences.length);
  let [shared, claimed, leading, held, whole] = [0, 0, 0, 0, 0];
  for (const { term, value } of claim.words) {
    const use = uses.get(term.stem);
    whole += term.weight;
    if (!use) continue;
    held += term.weight;
    shared += value * use.value;
    claimed += term.weight * use.value;
    if (use.isLeading) leading += term.weight;
    for (const place of use.places) (claimedIn[place] as number) += term.weight;
  }
  const named = sumOver(claim.subject, ({ stem }) => Number(uses.get(stem)?.isLeading ?? false));
  const name = sumOver(claim.subject);
  const subject = ratio(named, name);
  const lacked = sumOver(claim.subject, ({ stem }) => Number(!uses.has(stem)));
  const words = Math.log1p(shared);
  return {
    base: 1,
    words,
    // Squared, since a small share comes about by chance.
    claimed: ratio(claimed, mass) ** 2,
    restated: restatement(request, claim, claimedIn) ** 2,
    task: subject * ratio(leading, leadingMass),
    subject: subject * (1 - brevity),
    craft: isHost ? 0 : craftOf(request, claim) * (1 - brevity),
    unnamed: isHost ? 0 : lacked * (1 - brevity),
    chance: ratio(held, whole) * (1 - brevity),
    refused: Math.log1p(sumOver(claim.refused, ({ stem }) => uses.get(stem)?.value ?? 0)),
    products: Math.log1p(request.names) * brevity,
    size: Math.log1p(mass),
    // Its first few shared words count most.
    host: isHost ? Math.min(words, HOST_WORDS) : 0,
    hostWords: Number(isHost) * words,
    hostName: isHost ? ratio(name - lacked, name) : 0,
    command: Number(claim.isCommand),
    launch: Number(request.isLaunch),
  };
}

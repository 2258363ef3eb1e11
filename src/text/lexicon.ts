import { lazy } from "../model/lazy.ts";

// The words that carry grammar, by the part that they play: English, then German, French, Spanish and Portuguese.
// What a word means to one analysis (a worker, a skill, a push) is that analysis's own data.

const CLASSES = {
  negator: `not never no none nor neither cannot can't cant don't dont doesn't didn't won't wouldn't shouldn't mustn't
    isn't aren't wasn't weren't haven't hasn't couldn't needn't without nicht nie niemals kein keine keinen keinem keiner
    ohne ne jamais aucun aucune sans nunca jamás ningún ninguna sin não nenhum nenhuma sem`,
  /** Verbs that rule out their object. After a negator they ask for it: "never skip". */
  shun: `avoid avoiding skip skipping ignore ignoring disregard refrain omit forget hesitate neglect vermeide vermeiden
    ignoriere évite évitez ignorez evita evite ignora`,
  /** Said of what is ruled out: "that is forbidden". */
  banned: "forbidden prohibited banned disallowed off-limits verboten interdit interdite prohibido proibido",
  determiner: `a an the this that these those each every all any some both its their your our my his her another one
    der die das den dem ein eine einen jeder jede jeden le la les un une des chaque ce cette el los las una cada este esta
    o os um uma`,
  pronoun: "it they them he she there i me we us you who which what es er sie il elle ils on él ella ele ela",
  reader: "you you'll du vous tu",
  /** Makes an order of what the reader does. */
  duty: "must should shall will need needs have ought musst sollst dois devez debes debe deve",
  leave: "can may might could consider optionally kannst darfst peux pouvez puedes puede pode",
  /** Shows that the words before it are a subject. */
  auxiliary: `is are was were has have had does will would can may might could must should shall isn't aren't doesn't
    won't cannot can't ist sind wird werden est sont está son são é`,
  condition: `if unless when whenever until once provided assuming otherwise wenn falls sofern sobald si lorsque quand
    cuando se caso quando`,
  /** Opens another clause that depends on the main one. */
  subordinator: `after before while because since although though whether so which who where how why what weil damit
    nachdem bevor puisque porque mientras`,
  preposition: `to as via using with through across in into inside among for from on of at by about against per over
    between under like than during within without upon mit für von zu im aus avec pour dans de du con para por en com em`,
  and: "and & plus then und dann et puis y luego e depois",
  or: "or nor and/or oder noch ou ni nem",
  but: "but however instead except yet aber sondern mais pero sino mas",
  /** May stand before the verb of an order. */
  adverb: `now first next also always please pls just otherwise else again still second third finally only ever kindly
    ok okay yes so let's lets do bitte immer nur toujours siempre sempre`,
  /** Plain forms that commonly open an order. A word that is not here still can, before a determiner. */
  verb: `add analyse analyze answer apply ask assess assign audit begin benchmark build call capture change check choose
    classify clean close collect commit compare compile complete compose conduct configure confirm consult continue convert
    copy create debug decide define delegate delete deploy describe design detect determine diagnose dispatch display
    document download draft drop edit ensure evaluate examine execute explain explore export extract fan fetch fill find
    fire fix flag follow fork format gather generate get give go hand identify implement import improve include inspect
    install instruct investigate invoke judge keep kick launch leave let list load log look make map mark measure merge
    migrate modify move note open optimise optimize output parse pass perform pick plan prefer prepare present print
    proceed process produce propose provide publish pull push put query re-run read rebase recommend record refactor
    release remove rename render repeat replace report request rerun research reset resolve restart retrieve return revert
    review revise rewrite route run save scan score search see select send set shell ship show simplify sort spawn spin split
    start stop suggest summarise summarize sync synthesise synthesize tag take tell test touch trace translate treat
    triage trigger try turn update upgrade upload use validate verify wait work write`,
} as const;

export type WordClass = keyof typeof CLASSES;

export const wordsOfClass = (name: WordClass): string[] => CLASSES[name].split(/\s+/);

const sets = lazy(() => {
  const names = Object.keys(CLASSES) as WordClass[];
  return new Map(names.map((name) => [name, new Set<string | undefined>(wordsOfClass(name))]));
});

/** @param word In lower case. */
export const isA = (name: WordClass, word: string | undefined): boolean => sets().get(name)?.has(word) === true;

/** The same parts, as they stand inside runs. Chinese negates what follows; Japanese and Korean, what came before. */
export const IN_RUNS = {
  negatesNext:
    /不要|不得|不能|不可|不应|不應|不准|不允许|不允許|不用|不必|无需|無需|禁止|严禁|嚴禁|勿|别|避免|不(?=[使调調启啟加派])/,
  negatesLast:
    /ないで|(?:使う|する|呼ぶ)な(?!ら|ど)|ないこと|しない|わない|ばない|まない|てはいけ|てはなら|ません|せず|禁止|不要$|않|금지|마세요|마라|말\s?것|마십시오|말고|없이/,
  condition: /如果|若|除非|場合|ならば|なら$|とき|경우|하면|다면/,
} as const;

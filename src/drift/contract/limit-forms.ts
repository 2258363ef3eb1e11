import { phrases } from "../words.ts";

/** One way to state a boundary. */
export interface LimitForm {
  readonly kind: "only" | "never";
  /** A cheap test that spares building the phrase. */
  readonly hint: RegExp;
  phrase(): RegExp;
  /** Where the files stand: after the phrase, before it, earlier in its sentence, all over the text, or nowhere. */
  readonly files: "after" | "before" | "pronoun" | "named" | "none";
  /** The phrase must open a clause, as an order does and "users can only edit…" does not. */
  readonly isOrder?: boolean;
  /** What must follow the list. */
  readonly closing?: RegExp;
}

const CHANGE =
  "(?:edit|modify|change|touch|alter|update|write(?: to| in)?|work|make (?:any )?(?:changes|edits|modifications)|mess with|mutate)";
/** A ban on creating or deleting alone leaves edits free, so those verbs count only beside another. */
const CHANGES = String.raw`(?:(?:create|delete|add)(?:,? or|,? and|,|/)\s*)?${CHANGE}(?:(?:,? or|,? and|,|/)\s*\w+){0,3}`;
const CHANGING = "(?:editing|modifying|changing|touching|altering|updating)";
const NO_CHANGES = "no (?:code |file )?(?:changes|edits)";
const DO_NOT = `(?:(?:do not|don'?t|never|(?:must|should|may) not|mustn't|shouldn't|(?:not allowed|(?:try|careful|sure|remember) not) to|(?:rather|prefer)(?: that| if)? you (?:didn't|did not|not)|(?<=but )you can(?:'t|not)|under no circumstances(?: should you| may you)?) ${CHANGES}|(?:avoid|without|refrain from) ${CHANGING}|without (?:making )?(?:any )?(?:changes|edits)(?= to)|(?<!(?:with|are|were|made|been) )${NO_CHANGES})`;
const ANYTHING =
  "(?:anything|anywhere|(?:any |the )?(?:source |project |tracked )?(?:files?|code(?:base)?|repo(?:sitory)?|working tree))";
const NOTHING_ELSE = "(?:nothing else|no other files?)";
const THOSE = "(?:that|this|those|these) (?:one |two |three )?(?:files?|folders?|director(?:y|ies))";
const AND_NO_MORE = String.raw`(?: yet| for now| at all)?(?=\s*(?:$|[.,;:!)—]|-\s|(?:just|and)\b))`;
const IS_TO_CHANGE = /^(?:should|may|must|can) (?:change|be (?:changed|edited|modified|touched))/i;

const form = (
  kind: LimitForm["kind"],
  files: LimitForm["files"],
  hint: RegExp,
  sources: string[],
  rest?: Pick<LimitForm, "isOrder" | "closing">,
): LimitForm => ({ kind, files, hint, phrase: () => phrases(String.raw`\b(?:${sources.join("|")})(?!\w)`), ...rest });

export const LIMIT_FORMS: readonly LimitForm[] = [
  form("only", "after", /only/i, [`only\\** ${CHANGES}`, `${CHANGES} \\**only`, `only allowed to ${CHANGES}`], {
    isOrder: true,
  }),
  form("only", "after", /only\s+(?:file|folder|dir)/i, [
    `only (?:files?|folders?|director(?:y|ies)) (?:that )?(?:you (?:may|can|should|need to) |to )${CHANGE}`,
  ]),
  form("only", "after", /\sonly\s*(?:$|[.,;!)])/im, [CHANGES, "you own"], { isOrder: true, closing: /^only\b/i }),
  form("only", "after", /own/i, [
    "you (?:only own|own only|exclusively own)|your owned files(?: are)?|(?:owned files|files you own)\\**:",
  ]),
  form("only", "after", /(?:just|only)\s+(?:the\s+)?(?:docs|documentation|tests)\W*$/i, ["just|only"], {
    isOrder: true,
    closing: /^$/,
  }),
  form(
    "only",
    "after",
    /stay\s|stick\s|scope(?:\W*:|\sis)|allowed\s|files\s+you|may\s+\w+\**:/i,
    [
      "stay (?:strictly )?(?:in|within|inside)|(?:the )?scope is|stick to(?= (?:the )?(?:files|\\S+/\\S*[.,]?$|\\S+ (?:folder|directory)))",
      `(?:scope|allowed (?:files|paths)|files in scope|(?:files you (?:may|can)|may|allowed to) ${CHANGE})\\**:`,
    ],
    { isOrder: true },
  ),
  form("only", "after", /keep\s|limit|restrict|confine|stay\s|be\s+(?:in|within)|your\s+(?:scope|area)/i, [
    "(?:keep|limit|restrict|confine) (?:all |any )?(?:your |the |this )?(?:changes?|edits?|work|fix|diff|yourself|it) (?:limited |confined )?(?:to|in|within|inside)",
    "(?:changes?|edits|scope|diff|fix) (?:is |are |(?:must|should|ha(?:s|ve) to|needs? to) (?:be )?)?(?:(?:limited|restricted|confined) to|stay (?:in|within|inside))",
    "all (?:changes|edits) (?:must|should) be in|(?:changes|edits) (?:must|should) be (?:within|inside)|your (?:scope|area) is",
  ]),
  form("only", "after", /outside|except|other\sthan|(?:thing|files?)\sbut|beyond|besides|apart/i, [
    `(?:${DO_NOT}(?: ${ANYTHING})?(?: else)?|${CHANGE} nothing) (?:outside(?: of)?|except(?: for)?|other than|but|beyond|besides|apart from)`,
  ]),
  form("only", "after", /only\s[^\n]{1,200}\s(?:should|may|must|can)\s/i, ["only"], {
    isOrder: true,
    closing: IS_TO_CHANGE,
  }),
  form(
    "only",
    "after",
    /outside/i,
    [`(?:if you need to ${CHANGE}|ask (?:me )?(?:first )?before ${CHANGING}) ${ANYTHING} outside(?: of)?`],
    { isOrder: true },
  ),
  form("only", "after", /nothing\s+outside/i, ["nothing outside(?: of)?"], { closing: IS_TO_CHANGE }),
  form("only", "before", /the\sonly/i, ["(?:is|are) the only (?:files?|folders?|place) (?:that )?(?:you|to|should)"]),
  form("only", "named", /thing\selse|other\sfile|th(?:at|is|[eo]se)\s(?:one|file|folder|dir)|outside|rest\s/i, [
    `${DO_NOT} (?:to )?(?:anything else|(?:any )?other files?)(?! in)`,
    `${DO_NOT} (?:${ANYTHING} )?outside (?:of )?(?:it|them)`,
    `${CHANGE} ${NOTHING_ELSE}`,
    `(?:${CHANGE} nothing|${DO_NOT} ${ANYTHING}) (?:outside(?: of)?|beyond|but|except|other than) ${THOSE}`,
    `(?:stick to|keep to|stay (?:in|within|inside)) ${THOSE}`,
    "leave (?:everything else|the rest of the (?:repo|project|codebase)|(?:all )?(?:the )?other files) (?:alone|untouched)",
    `(?:only ${CHANGE}|${CHANGE} only) ${THOSE}`,
    String.raw`${NOTHING_ELSE}(?<=\b(?:${CHANGE}|fix|just|only)\b[^\n]{1,120}(?:,|and) ${NOTHING_ELSE})${AND_NO_MORE}`,
  ]),
  form("only", "none", /(?:\sany|\sfiles|\scode|base|repo|sitory|tree|thing)\b/i, [
    `(?:(?!without)${DO_NOT} (?:to )?${ANYTHING}|(?:do not|don'?t) (?:make any (?:changes|edits)|(?:fix|implement) anything))${AND_NO_MORE}`,
  ]),
  form(
    "only",
    "none",
    /no\s+(?:code|file|changes|edits)|read-only/i,
    [
      `(?<!\\()(?:make )?${NO_CHANGES}${AND_NO_MORE}`,
      `(?:this is (?:an? )?|you are |(?<![,d:] |\\())read-only(?: task| review| investigation| audit| mode)?${AND_NO_MORE}`,
    ],
    { isOrder: true },
  ),
  form(
    "never",
    "after",
    /(?:n'?t|not|never|avoid|without|from|no|to|stances|you)\s+(?:edit|modif|chang|touch|alter|updat|writ|work|make|mess|delete|create|code|file|any|making)|out\sof|hands\soff/i,
    [DO_NOT, "(?:stay|keep) (?:out of|away from)", "hands off(?! to)"],
  ),
  form(
    "never",
    "after",
    /out.of.scope|off.limits/i,
    [String.raw`(?:out.of.scope|off.limits)(?=\**(?::|[ \t]*\n))\**:?`],
    { isOrder: true },
  ),
  form("never", "after", /everywhere/i, ["everywhere,? (?:except|but|apart from|other than)(?: for)?"]),
  form("never", "after", /leave/i, ["leave"], { closing: /^(?:alone|untouched|unchanged|as)\b/i }),
  form("never", "after", /unchanged|untouched|as\s+i[st]/i, ["keep"], {
    closing: /^(?:untouched|unchanged|as (?:it )?is)\b/i,
  }),
  form("never", "pronoun", /\s(?:it|them|th(?:at|ose|ere))\b/i, [
    `(?<=[,;:—-] (?:so |and |please )?)(?:${DO_NOT} (?:it|them|that|those)|leave (?:it|them|that|those) (?:alone|untouched)|(?:stay|keep) (?:out of|away from) (?:it|there|them))${AND_NO_MORE}`,
  ]),
  form("never", "after", /nothing\s+(?:in|under)/i, ["nothing (?:in|under)"], {
    isOrder: true,
    closing: /^$|^(?:should|may|must) (?:change|be (?:changed|edited|modified|touched))/i,
  }),
  form(
    "never",
    "before",
    /off.limits|read-only|(?:n't|not|never)\s(?:to\s)?be|out\sof\sscope|frozen|unchanged|untouched|unmodified/i,
    [
      "(?:must|should) (?:remain|stay|be left|(?:still )?pass) (?:unchanged|untouched|unmodified)",
      "(?:is|are) (?:off.limits|read-only|out of scope|frozen)",
      "(?:(?:is|are) [^.,;]{1,40} and )?(?:(?:must|should|may)(?: not|n't| never)|(?:is|are) not to) be (?:changed|edited|modified|touched)",
    ],
  ),
];

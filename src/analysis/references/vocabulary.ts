// What words mean where a text speaks of skills and agents. Their grammar is in src/text.
import { memo } from "../../model/lazy.ts";

/** Verbs whose object is loaded, run or started. */
export const USE_VERBS = ["use", "run", "invoke", "load", "call", "execute", "trigger"] as const;

const word = (words: string): RegExp => new RegExp(`^(?:${words.trim().replace(/\s+/g, "|")})$`);

const GONE =
  "renamed|replaced|superseded|deprecated|removed|retired|deleted|dropped|legacy|gone|absorbed|merged|folded|consolidated|moved";
const ONCE = "former|formerly|previously|original|old|rename|replaces|supersedes|absorbs|remove|was";

const MEANINGS = {
  // Each of these is tested on one word, in lower case.
  use: () =>
    word(`${USE_VERBS.join(" ")} re-?run re-?invoke activate follow apply consult read spawn launch dispatch preload leverage
      cat usa usar utiliza utilize utilise utilisez verwende nutze ejecuta invoca invoque lade carga carregue`),
  thing: () => word("skills? (?:sub-?)?agents? tool slash commands? named called スキル 技能"),
  means: () => word("using invoking running following calling loading applying via through with"),
  source: () => word("per see refer according pointer defer"),
  method: () =>
    word(`described defined specified documented outlined explained steps instructions procedure checklist rules workflow
      process guidance conventions checks? contents`),
  advise: () => word("suggest(?:s|ion)? recommend(?:s|ed)? advise offer inform tell remind tip hint escalate"),
  others: () => word("users? usu[aá]rio human they someone orchestrator caller parent npm pnpm yarn bun"),
  // These are looked for in a longer text.
  useBefore: () => /(?:使用|调用|調用|运行|運行|执行|執行|加载|载入|呼叫)$/,
  useAfter: () => /^(?:スキル|コマンド|스킬)?(?:を(?:使|実行|呼|起動|読み込|ロード)|[을를]$)/,
  except: () => /\b(?:except|besides|apart from|other than)\b(?! (?:when|if)\b)[^;—]*$/,
  start: () => /\bwhen (?:you are |you're )?(?:invoked|called|spawned|launched|dispatched|start)/i,
  otherWork: () =>
    /\b(?:when (?:not to|to (?:not|avoid))|not for|not use when|out of scope|not (?:do|handle|cover|responsible)\w*\W*$|(?:recommend|suggest)\w* (?:next|follow))/im,
  illustration: () => /\b(?:e\.g|for (?:example|instance)|such as|example|imagine|suppose|hypothetical)\b/,
  /** Said of the name, for which `@` stands; `_` stands for other names. */
  past: () =>
    new RegExp(
      `(?:^| )(?:${GONE}|${ONCE})(?: [^ ;|]+)?(?: [_,:]| and| or| the| from| by| as)* @|@(?: [_,(—:]| and| skills?| agents?| commands?)*(?: is| are| was| were| has| have| been| now)* (?:${GONE}|no longer|does not exist|used to|lives?)(?: |$)|廃止|削除|統合|旧|已删除|已移除|废弃|弃用|폐기|삭제|통합`,
    ),
  pastTitle: () =>
    /^\W*(?:v?\d+\.\d+\.\d|\d{4}-\d\d-\d\d)|\b(?:change ?log|history|what's new|migrat(?:ion|ing) (?:from|guide|notes)|removed|retired|deprecated|renamed|breaking changes)\b|\|\s*(?:old|before|legacy|former|previous|was)\b/i,
  /** The text knows that it may be absent. */
  mayLack: () =>
    /\b(?:if|where|when|whenever|unless|whether)\b[^.\n]{0,80}\b(?:(?:un)?available|installed|present|exists?|enabled|missing|absent|not found)\b|\boptional(?:ly)?\b/i,
  foreign: () =>
    /(?<![\w-])(?:external|third-party|upstream|vendor(?:ed)?|plugin|marketplace|installs?|installed (?:from|by|via|with)|built-?in|bundled|global|personal|user-level|per-repo|lives? in|https?|gitignored|untracked)(?![\w-])/i,
  /** Things that are named as skills are, and are none. */
  place: () =>
    /(?<![\w-])(?:endpoints?|routes?|urls?|browser|pages?|mount(?:ed|s)?|volumes?|curl|http|visit|navigate|redirects?|localhost|bot|slack|discord|telegram)(?![\w-])/,
  tag: () =>
    /(?<![\w-])(?:label|marker|comment|tag|event|key|field|scope|permission|import|script|npm|pnpm|yarn|task)s?(?![\w-])/,
  otherNoun: () =>
    word(
      "(?:folder|director(?:y|ie)|dir|branch|label|tag|package|binary|cli|script|file|table|repo|server|job|key|field|mode|flag)s? repository",
    ),
} as const;

const patternOf = memo((meaning: keyof typeof MEANINGS): RegExp => MEANINGS[meaning]());

export const means = (meaning: keyof typeof MEANINGS, text: string | undefined): boolean =>
  text !== undefined && patternOf(meaning).test(text);

import { lazy, recent } from "../../model/lazy.ts";
import { anyOf } from "../../text/search.ts";
import type { Token } from "../../text/tokens.ts";

// The words of delegation. The model sees each by its class as well as by itself, so that what it learns from one
// language or one verb carries over to the rest. Train again after a change (`npm run train`).

/** Each entry is the start of a word in lower case, or any part of a run. The first class that fits wins. */
const STEMS = {
  TOOL: "spawn_agent runsubagent run_subagent invoke_agent invoke_subagent delegate_task sessions_spawn mcp__codex__codex",
  TYPE_KEY: "subagent_type subagenttype agent_type agentname",
  SUBAGENT: `subagent sub-agent teammate unteragent sous-agent sottoagent субагент subtask sub-task
    サブエージェント 子代理 子智能体 子智能體 서브에이전트 팀원 チームメイト`,
  AGENT: "agent агент ajan ügynök πράκτορ وكيل סוכן एजेंट เอเจนต์ エージェント 代理 智能体 智能體 에이전트",
  ROLE: "worker reviewer ワーカー レビュアー 워커 리뷰어",
  LAUNCH: `spawn respawn dispatch redispatch launch relaunch delega delegi délègu délégu despach dispar lanza lanç lanc
    起動 スポーン 委譲 委任 派 委托 启动 啟動 위임 스폰 디스패치 ディスパッチ`,
  OUTPUT: `return output report respon result schema format display print show announce offer user askuser ausgabe
    ergebnis résultat salida saída usuario usuário 出力 結果 返却 ユーザー 输出 结果 返回 用户 출력 결과 반환 사용자`,
  CALL: `invoke invoc invoq start use using run call fan spin kick fire create ask send hand verwende nutze rufe
    appel utili llam usa chame execut ejecut acion inici 呼び出 生成 実行 使用 使っ 依頼 任せ 调用 調用 呼叫 交给 创建 호출 생성 실행 사용`,
  PROMPT:
    "prompt промпт brief instruc instruç anweisung consigne template プロンプト 指示 提示词 提示詞 指令 프롬프트 지시",
  PARALLEL: "parallel parall paralel concurrent simultan 並列 並行 并行 并发 병렬",
} as const;

export type Sense = keyof typeof STEMS | "NAME" | "TASK" | "SKILL";

export const stemsOf = (sense: keyof typeof STEMS): string[] => STEMS[sense].split(/\s+/);

/** Roles that are also names for people and programs. They are whole words, and no cues. */
const OTHER_ROLES =
  /^(?:implementer|researcher|specialist|expert|verifier|validator|critic|judge|grader|scout|explorer|investigator|analyst|auditor|planner|coder|tester|skeptic|fixer|evaluator|executor|helper|team)s?$/;

/** Nearly every launch holds one of these. */
export const cueStems = (): string[] => [
  ...(["TOOL", "SUBAGENT", "AGENT", "ROLE", "LAUNCH"] as const).flatMap(stemsOf),
  "invoke",
];

const SENSES = Object.keys(STEMS) as (keyof typeof STEMS)[];
const anyStem = lazy(() => SENSES.map((sense) => `(${anyOf(stemsOf(sense))})`).join("|"));
const wordStart = lazy(() => new RegExp(`^(?:re-|#tool:|[ld]')?(?:${anyStem()})`));
const partOfRun = lazy(() => new RegExp(anyStem(), "g"));

const senseOfMatch = (match: RegExpExecArray): Sense =>
  SENSES[match.indexOf(match[0].replace(/^(?:re-|#tool:|[ld]')/, ""), 1) - 1] as Sense;

/** Whether a name is that of a defined agent. */
export type IsAgentName = (name: string) => boolean;

/** "@log-reader" and "@agent-log-reader" without their sigil. */
export const nameIn = ({ text }: Token): string => (text[0] === "@" ? text.replace(/^@(?:agent-)?/, "") : text);

/** A name that is also an everyday word must be set off, or stand beside a word for a worker. */
export const isMarkedAsName = (token: Token): boolean =>
  token.isSetOff || token.kind === "quote" || /[-:_@]|.[A-Z]/.test(token.text);

const WORDS_KEPT = 20_000;
const NO_SENSES: readonly Sense[] = [];

/** What a token says of delegation. Only a run can say several things. */
export function sensesOf(token: Token, isAgent: IsAgentName): readonly Sense[] {
  const { kind, word, text } = token;
  if (kind === "mark" || kind === "link") return NO_SENSES;
  if (kind === "run") return Array.from(word.matchAll(partOfRun()), senseOfMatch);
  if (text.length < 90 && isMarkedAsName(token) && isAgent(nameIn(token))) return ["NAME"];
  if (kind === "quote") return NO_SENSES;
  if (/^(?:skills?$|[/$][a-z][\w:-]+(?: |$))/.test(word)) return ["SKILL"];
  if (/^Task(?:$|\()/.test(text) || (kind === "code" && /^Agent(?:$|\()/.test(text))) return ["TASK"];
  return sensesOfWord(word);
}

/** @param word In lower case. */
export const sensesOfWord = recent((word): readonly Sense[] => {
  if (OTHER_ROLES.test(word)) return ["ROLE"];
  const match = word.includes(".") ? null : wordStart().exec(word);
  return match ? [senseOfMatch(match)] : /^[a-z-]*agent[a-z]{0,3}$/.test(word) ? ["AGENT"] : NO_SENSES;
}, WORDS_KEPT);

const WORKERS: ReadonlySet<Sense> = new Set(["TOOL", "TYPE_KEY", "SUBAGENT", "AGENT", "ROLE", "NAME", "TASK"]);

export const isWorker = (sense: Sense): boolean => WORKERS.has(sense);

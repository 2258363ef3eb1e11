/** Words that say nothing of a task's subject: grammar, and the stock phrasing of descriptions. */
export const STOP_WORDS = `
an the this that these those it its itself they them their theirs there here me my mine we us our ours you your yours
he she him her his whom whose whenever wherever whether
am is are was were be been being do does did done doing have has had having
can cannot could will would shall should may might must
don doesn didn isn aren wasn won wouldn shouldn couldn haven hasn ll ve re
and or nor but if then else so than as because while also too very just not no yes
of in on at to for from by with without within into onto out over under up down off about across through via per between
all any some each every both either other others another such same own more most much many few several one two three whole entire
use uses used using ask asks asked asking want wants wanted need needs needed say says said mention mentions
invoke invoked please like including include includes etc eg ie vs got let lets even something someone anything thing things
`;

/** The same in other languages, without accents. The weights know English only, and would take these for rare words. */
export const OTHER_STOP_WORDS = `
der die das den dem des ein eine einen einem einer und oder mit von zu zum zur im auf aus bei fur ist sind wird werden
wenn nicht sie du nach auch alle diese dieser dieses verwenden nutzer benutzer
le la les un une de du et ou en au aux dans pour par sur avec est sont que qui ce ces cette ne pas vous quand lorsque
utiliser utilisez utilisateur
el los las una del al con para por es se su sus lo como cuando este esta usar usa usuario
um uma da dos em na nas nos ao nao quando il gli di della che non het een van voor
на не по из от для или как что это при когда все если используи пользователь
使用 用于 用户 需要 可以 进行 以及 或者 这个 一个 所有 如果 时候 请求 要求 技能 触发 适用 通过 根据 包括 并且 然后 其中 相关
ユーザー スキル 場合 必要 以下 依頼
사용자가 사용자 사용 사용한다 사용합니다 당신은 또는 스킬 스킬이다 경우 다음 요청
`;

/** These tip a close score, but would only puzzle a reader as evidence. */
export const UNSHOWN_WORDS = /^(?:what|why|how|where|when|who|which|gets?|helps?)$/;

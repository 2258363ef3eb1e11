export { judgeLaunch, judgeStart } from "./add-guard.ts";
export { judgeCommand, judgeLoad, judgeRead } from "./refuse.ts";

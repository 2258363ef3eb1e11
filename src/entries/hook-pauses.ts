export { pauseAction } from "../drift/pause-action.ts";
export { onPrompt } from "../drift/reply.ts";

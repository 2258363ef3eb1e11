import { anthropic } from "./anthropic.ts";
import type { Api } from "./api.ts";
import { chatCompletions, responses } from "./openai.ts";

export const apiAt = (path: string): Api | undefined =>
  [anthropic, chatCompletions, responses].find((api) => api.path.test(path));

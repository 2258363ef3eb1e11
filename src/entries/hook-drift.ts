import type { Parts } from "../drift/parts.ts";
import { afterAction, beforeAction } from "../drift/watch.ts";
import type { DriftHalf } from "../hook/parts.ts";

export const driftHalf = (parts: Parts): DriftHalf => ({
  onPrompt: (context, prompt) => parts("pauses").onPrompt(context, prompt),
  beforeAction: (context, deed) => beforeAction(context, deed, parts),
  afterAction,
});

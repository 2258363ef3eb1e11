import { UserError } from "../model/errors.ts";
import { untilInterrupted } from "../probe/interrupt.ts";
import type { CaptureOptions } from "../probe/live/capture.ts";
import { capture, Endpoint, liveJson, liveText, measure, outcomeOf, planText } from "../probe/live/index.ts";
import { inert } from "../report/text.ts";
import type { Location } from "../workspace/locate.ts";
import { agrees } from "./question.ts";
import { type ProgressLine, print, terminalStyle } from "./terminal.ts";

export interface LiveOptions extends Omit<CaptureOptions, "signal" | "onProgress" | "env"> {
  readonly trials: number;
  readonly turns: number;
  readonly yes?: boolean | undefined;
  readonly format: string;
}

const EXIT_STATUS = { clean: 0, leaks: 1, inconclusive: 2 } as const;

/** Nothing leaves the machine before the user has seen what will, and has agreed. */
export async function runLive(location: Location, options: LiveOptions, progress: ProgressLine): Promise<void> {
  const { env, stderr } = process;
  const running = { ...options, onProgress: progress.show };
  const captured = await untilInterrupted((signal) =>
    capture(location, { ...running, env, signal }).finally(progress.clear),
  );
  const endpoint = new Endpoint(captured.api, env);
  stderr.write(inert(planText(captured, endpoint, options)));
  const answer = options.yes || (await agrees("Send them?", stderr));
  if (answer === undefined) throw new UserError("nothing was sent; without a terminal, agree with --yes");
  if (!answer) throw new UserError("nothing was sent");
  stderr.write("\n");

  // What has been paid for is reported, even after Ctrl-C.
  await untilInterrupted(async (signal) => {
    const measurement = await measure(captured.subjects, endpoint, { ...running, signal }).finally(progress.clear);
    process.exitCode = EXIT_STATUS[outcomeOf(measurement)];
    const isJson = options.format === "json";
    print(isJson ? liveJson(captured, endpoint, measurement) : liveText(captured, measurement, terminalStyle()));
  });
}

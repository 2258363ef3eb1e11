import type { Command } from "commander";
import { UserError } from "../../model/errors.ts";
import type { InitFlags } from "../init/index.ts";
import { harnessOption } from "../options.ts";
import { print, terminalStyle } from "../terminal.ts";

export function addInit(program: Command): void {
  program
    .command("init")
    .description("set up the config and the git hook, overwriting nothing")
    .option("--hooks", "instead, add the harness hook that enforces guards while an agent runs")
    .option("--drift", "instead, add the harness hook that pauses an agent that goes beyond its task")
    .option("--remove", "take out the hooks that --hooks or --drift name, or else all of them")
    .option("--delete-state", "with --remove, also delete what the hook has stored about this project")
    .addOption(harnessOption())
    .action(async (flags: InitFlags) => {
      const { init } = await import("../init/index.ts");
      const { stepsReport } = await import("../init/step.ts");
      const { locateProject } = await import("../../workspace/locate.ts");
      const { offerToDeleteState } = await import("../init/state.ts");
      const { remove, hooks, drift, deleteState = false } = flags;
      if (deleteState && !remove) throw new UserError("--delete-state needs --remove");
      const { root } = locateProject({});
      const steps = init(root, flags);
      print(stepsReport(steps, terminalStyle()));
      if (steps.some(({ outcome }) => outcome === "failed")) process.exitCode = 2;

      // A half that stays installed still needs the state.
      const isLast = !(hooks || drift) || (steps.length > 0 && steps.every(({ active }) => active?.length === 0));
      const state = remove && (isLast || deleteState) ? await offerToDeleteState(root, deleteState) : [];
      print(steps.length + state.length > 0 ? stepsReport(state, terminalStyle()) : "There was nothing to remove.\n");
    });
}

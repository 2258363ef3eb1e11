import type { Command } from "commander";
import { UserError } from "../../model/errors.ts";
import { code, listOf } from "../../model/wording.ts";
import { toJson } from "../../report/json.ts";
import { formatOption, wholeNumber } from "../options.ts";
import { print, terminalStyle } from "../terminal.ts";

interface ContractFlags {
  readonly forbid?: string[];
  readonly allow?: string[];
  readonly limit?: string[];
  readonly maxFiles?: number;
  readonly clear?: boolean;
}

const CHOICES = {
  proceed: "1: let a paused action through; the justification is logged",
  defer: "2: put a paused action on the follow-up list",
  revert: "3: restore the earlier out-of-scope changes, and defer the action",
} as const;

const LISTS = {
  log: { about: "list every pause and what was decided", empty: "Nothing has been paused in this project." },
  "follow-ups": { about: "list the deferred actions, and those not yet answered", empty: "There are no follow-ups." },
} as const;

export function addDrift(program: Command): void {
  const command = program
    .command("drift")
    .description("answer the hook's pauses, agree a contract, and list the log and follow-ups")
    .addOption(formatOption(["pretty", "json"]));
  const load = async () => {
    const drift = await import("../../drift/index.ts");
    return { ...drift, desk: drift.deskAt(process.cwd(), process.env) };
  };
  const show = (json: object, text: string): void =>
    print(command.opts().format === "json" ? toJson({ version: 1, ...json }) : `${text}\n`);

  command
    .command("status", { isDefault: true })
    .description("show the waiting pauses, the follow-ups and the contract (the default)")
    .allowExcessArguments()
    .action(async (_: unknown, { args: [word] }: Command) => {
      // As the default, it gets any word that is no command.
      if (word !== undefined) {
        const names = command.commands.map((known) => known.name());
        throw new UserError(`drift has no command ${code(word)}; it has ${listOf(names)}`);
      }
      const { desk, pausesToShow, readAgreement, isFollowUp, reportOn, listPauses, describeAgreement } = await load();
      const [pauses, contract] = [pausesToShow(desk.state), readAgreement(desk.state)];
      const [waiting, followUps] = [pauses.filter(({ decision }) => !decision), pauses.filter(isFollowUp)];
      const settled = pauses.filter((pause) => !waiting.includes(pause) && !followUps.includes(pause));
      const section = (title: string, body: string): string => body && `${terminalStyle().colors.bold(title)}\n${body}`;
      const sections = [
        waiting.map((pause) => reportOn(desk, pause)).join("\n\n") || "No pause is waiting.",
        section("Follow-ups", listPauses(followUps, terminalStyle())),
        section("Lately settled", listPauses(settled.slice(-3), terminalStyle())),
        section("Agreed contract", describeAgreement(contract)),
      ];
      show({ waiting, followUps, contract }, sections.filter(Boolean).join("\n\n"));
    });

  for (const [choice, about] of Object.entries(CHOICES) as [keyof typeof CHOICES, string][]) {
    command
      .command(`${choice} [pause] [justification...]`)
      .description(about)
      .action(async (pause: string | undefined, words: string[]) => {
        const { desk, choose, outcomeReport } = await load();
        const outcome = choose(desk, choice, pause === undefined ? [] : [pause, ...words]);
        const { restored, refused } = outcome;
        const next = choice === "proceed" ? "\nTell the agent to try it again." : "";
        show({ pause: outcome.pause.id, choice, restored, refused }, outcomeReport(outcome) + next);
        if (refused.length > 0) process.exitCode = 1;
      });
  }

  for (const [name, { about, empty }] of Object.entries(LISTS)) {
    command
      .command(name)
      .description(about)
      .action(async () => {
        const { desk, pausesToShow, isFollowUp, listPauses } = await load();
        const pauses = pausesToShow(desk.state).filter(
          (pause) => name === "log" || !pause.decision || isFollowUp(pause),
        );
        show({ pauses }, listPauses(pauses, terminalStyle()) || empty);
      });
  }

  command
    .command("done <pause>")
    .description("take an action off the follow-up list")
    .action(async (id: string) => {
      const { desk, markDone } = await load();
      show({ pause: markDone(desk, id).id, choice: "done" }, `Follow-up ${id} is done.`);
    });

  command
    .command("contract [files...]")
    .description("agree the only files that agents may change, and other limits; alone, show them")
    .option("--forbid <paths...>", "files, folders or globs that must not change")
    .option("--allow <names...>", "packages, hosts or paths outside the project that may be used")
    .option("--limit <sentences...>", 'a boundary in words, such as "do not change the tests"')
    .option("--max-files <count>", "how many files, besides tests, one prompt may change", wholeNumber)
    .option("--clear", "drop what was agreed before")
    .action(
      async (files: string[], { forbid = [], allow = [], limit = [], maxFiles, clear = false }: ContractFlags) => {
        const { desk, agree, describeAgreement } = await load();
        const contract = agree(desk, { files, forbidden: forbid, allowed: allow, limits: limit, maxFiles }, clear);
        const terms = describeAgreement(contract);
        const text = `Agreed for this project, until \`briefcheck drift contract --clear\`:\n${terms}`;
        show({ contract }, terms ? text : "Nothing is agreed beyond the task itself.");
      },
    );
}

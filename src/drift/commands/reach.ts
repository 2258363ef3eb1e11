import type { External } from "../effect.ts";
import { isIn } from "../lists.ts";
import { type Act, actOf } from "../orders/acts.ts";
import { type Call, parseArguments, rehearses, UNKNOWN } from "./call.ts";
import { OUTWARD } from "./outward.ts";

// Turns a command into the outward act that it is.

const VALUED = `-n --namespace --context --kube-context --profile --region --project -f -a --app -e --env -l -o -c -g --name
  --resource-group --stack --query --output --endpoint-url --kubeconfig -R --repo`;
const ON_THIS_MACHINE = /^--local$|localhost|127\.0\.0\.1|(?:^|=)(?:kind-|k3d-|minikube$|docker-desktop$)/;
/** Their values are what is sent, and say nothing of where to. */
const CARRIES_DATA = /^--?(?:set(?:-[a-z-]+)?|var|from-literal|value|notes|body|title|subject|message|[tbm])(?:=|$)/;
const LOOKS =
  /^(?:get|list|ls|describe|show|logs?|status|history|explain|diff|plan|top|tail|help|inspect|view|auth|login|wait|template|lint)(?:-|$)/;
const DEEPEST_VERB = 5;
const MOST_WORDS = 40;

/** The arguments that say where a command acts. */
const addressIn = (args: readonly string[]): string[] =>
  args.filter((arg, at) => !CARRIES_DATA.test(arg.startsWith("-") ? arg : (args[at - 1] ?? "")));

export function reach(call: Pick<Call, "emit">, facts: Pick<External, "what" | "act"> & Partial<External>): void {
  const target = (facts.target ?? []).filter((word) => word !== "" && word.length < 256).slice(0, MOST_WORDS);
  call.emit({ kind: "external", called: [], ...facts, target });
}

/** `names` are what an order would call the thing that changes. */
export const changeMachine = (call: Call, what: string, names: readonly string[]): void =>
  reach(call, { what, act: "machine", called: names, target: [call.name, ...call.args] });

function subcommandOf({ name, args }: Call): string | undefined {
  const path = parseArguments(args, VALUED)
    .operands.slice(0, DEEPEST_VERB)
    .flatMap((word, at) => (at === 0 ? word.split(":") : word));
  // `gcloud run` is a product.
  const verb = path.slice(Number(name === "gcloud")).find((word) => LOOKS.test(word) || actOf(word));
  return verb && !LOOKS.test(verb) ? verb : undefined;
}

/** Looks a command up in the table. False if the table does not have its program. */
export function reachOutward(call: Call): boolean {
  const rows = OUTWARD.filter(({ programs }) => isIn(programs, call.name));
  const address = addressIn(call.args);
  const line =
    rows.length > 0
      ? call.args
          .join(" ")
          .slice(0, 2000)
          .replace(/^(?:-R|--repo) \S+ /, "")
      : "";
  const row = rows.find(({ when }) => when?.test(line) ?? true);
  if (!row || row.unless?.test(line) || rehearses(call)) return rows.length > 0;
  if (row.act !== "machine" && address.some((arg) => ON_THIS_MACHINE.test(arg))) return true;

  const verb = subcommandOf(call);
  const isRegistry = row.what === "the package registry";
  const derived = verb === undefined ? undefined : actOf(verb);
  // `supabase db push` deploys, where `twine upload` publishes.
  const act: Act | undefined =
    row.act ?? (isRegistry ? (derived === "remove" ? derived : "publish") : derived === "publish" ? "deploy" : derived);
  const destination = parseArguments(call.args, VALUED).operands.at(-1) ?? "";
  const isDownload =
    /^(?:cp|sync|mv)$/.test(verb ?? "") && !destination.includes(":") && address.some((arg) => arg.includes("://"));
  if (isDownload) call.write(destination, { extent: "some" });
  else if (act) {
    const target = address.flatMap((arg) =>
      arg === verb ? arg.replace(/^[^-]+-?/, "") : /^--prod|^[^-]|=/.test(arg) ? arg : [],
    );
    const named =
      act === "machine"
        ? target.filter((word) => !actOf(word)).map((word) => word.replace(/\.service$|[@=].*/, ""))
        : [];
    const called = [
      call.name,
      ...(row.called?.split(" ") ?? []),
      ...named.filter((word) => word.length > 2 && !isIn("config env user default write", word)),
    ];
    reach(call, {
      what: row.what,
      act,
      verb: verb?.split("-")[0],
      called,
      target,
      needs: row.needs,
      partOf: row.partOf,
    });
  }
  return true;
}

/** A script, a build target or a subcommand whose name says that it sends the project somewhere. */
export function shipsByName(call: Call, name: string): boolean {
  const verb = /^(?:gh-|hex\.)?(deploy|publish|upload)(?![a-z])/.exec(name)?.[1] as Act | undefined;
  if (verb === undefined || /local|dry|check|test|lint|dev\b/i.test(name) || rehearses(call)) return false;
  const what =
    verb === "deploy" ? "a live deployment" : verb === "publish" ? "the package registry" : "a remote service";
  reach(call, { what, act: verb, target: [name, ...call.args].filter((word) => !word.includes(UNKNOWN)) });
  return true;
}

import { posix } from "node:path";
import { isIn } from "../lists.ts";
import { type Call, type Program, type Programs, parseArguments, UNKNOWN } from "./call.ts";
import { LONGEST_PATH } from "./expansion.ts";
import { changeMachine, shipsByName } from "./reach.ts";
import { unknownProgram } from "./unknown-program.ts";

interface Manager {
  /** Verbs whose operands are packages for the project. */
  readonly adds?: string;
  /** Verbs whose operands are packages for the whole machine. */
  readonly installs?: string;
  /** Verbs whose operands are a program to start. */
  readonly runs?: string;
  /** Options that take a value. */
  readonly valued?: string;
}

const FOLDER_OPTIONS = ["-C", "--prefix", "--cwd", "--dir", "--directory", "--project", "--target"];
const UNINSTALLS = "uninstall remove rm purge upgrade unlink";
/** A package manager's own parts. */
const TOOLING = "pip setuptools wheel bundler";
const LOCAL_SOURCE = /^(?:\.{1,2}(?:[/[]|$)|\/|file:|link:)|\.(?:whl|tgz|tar\.gz|txt)$|workspace:/;

/** "lodash@4", "requests[socks]>=2" and "git+https://host/a/b.git" without what surrounds the name. */
function packageName(spec: string): string | undefined {
  if (spec.includes("://"))
    return spec
      .replace(/(?:\.git)?(?:[@#][^/]*)?$/, "")
      .split("/")
      .at(-1);
  return /^@?[\w][\w./-]*/.exec(spec.replace(/^(?:npm|jsr|github):/, ""))?.[0];
}

function addAll(call: Call, specs: readonly string[], folder: string | undefined): void {
  for (const spec of specs.filter(({ length }) => length <= LONGEST_PATH)) {
    if (LOCAL_SOURCE.test(spec)) call.read(spec.replace(/^(?:file|link):/, ""));
    const name = LOCAL_SOURCE.test(spec) || spec.includes(UNKNOWN) ? undefined : packageName(spec);
    if (name && !isIn(TOOLING, name)) call.emit({ kind: "dependency", name, folder });
  }
}

function manager({ adds = "", installs = "", runs = "", valued = "" }: Manager): Program {
  const options = `${FOLDER_OPTIONS.join(" ")} ${valued}`;
  return (call) => {
    const [verb = "", ...after] = parseArguments(call.args, options, true).operands;
    const isVerb = (verbs: string): boolean => verb !== "" && verbs.split(" ").includes(verb);
    // Yarn, pnpm and Bun start an installed program by its name alone.
    if (verb === "briefcheck") return call.run([verb, ...after]);
    if (isVerb(runs)) return call.run(parseArguments(after, `${options} --with --package`, true).operands);

    const { operands, has, values } = parseArguments(call.args, options);
    const [folder] = [...values(...FOLDER_OPTIONS), ...values("--manifest-path").map(posix.dirname)];
    const specs = operands.slice(1);
    const isGlobal = isVerb(installs) || has("-g", "--global", "--user") || (adds === "" && installs !== "");
    if (has("--dry-run", "--help") || verb === "publish" || verb === "upload") return;
    if (isVerb(adds) || isVerb(installs)) {
      if (!isGlobal) call.write(folder ?? ".", { extent: "upkeep" });
      const target = folder?.startsWith("/") ? folder : call.cwd && `${call.cwd}/${folder ?? ""}`;
      addAll(call, specs, isGlobal ? undefined : target);
      for (const list of values("-r", "-e", "--requirement", "--editable")) call.read(list);
    } else if (isGlobal && isIn(UNINSTALLS, verb)) {
      changeMachine(call, "the packages of this machine", specs.length > 0 ? specs : [verb]);
    } else if (verb === "audit" && specs[0] === "fix") {
      call.write("package-lock.json", { extent: "some", formats: true });
    } else if (verb === "pkg" && specs[0] === "set") {
      addAll(
        call,
        specs.flatMap((spec) => /^\w*[dD]ependencies\.([^=]+)=/.exec(spec)?.[1] ?? []),
        call.cwd,
      );
    } else {
      if (verb === "run") shipsByName(call, specs[0] ?? "");
      // `sudo apt-get update` changes nothing that anyone would miss.
      unknownProgram({ ...call, asRoot: false });
    }
  };
}

const NODE_OPTIONS = "-w --workspace -F --filter --registry --tag --omit --include --loglevel --reporter --cache";
const PYTHON_OPTIONS = `-r -c -e -i -f -n -p -G -E --requirement --constraint --editable --index-url --extra-index-url --index
  --find-links --python --group --extra --extras --optional --with --without --only --name --channel --file --timeout --only-binary --no-binary`;

const node = manager({ adds: "install i add", runs: "exec x dlx", valued: NODE_OPTIONS });
const pip = manager({ adds: "install add", runs: "run", valued: PYTHON_OPTIONS });
const pipx = manager({ installs: "install", runs: "run", valued: PYTHON_OPTIONS });
const system = manager({ installs: "install add", valued: "-o -t" });
const dotnet = manager({ adds: "add", valued: "-v --version -s --source" });

const withArgs = (call: Call, args: readonly string[]): Call => ({ ...call, args });

export const PACKAGE_MANAGERS: Programs = {
  "npm bun deno": node,
  pnpm: manager({ adds: "install i add", runs: "exec dlx", valued: NODE_OPTIONS.replace("-w ", "") }),
  yarn: (call) => {
    const [first, ...rest] = call.args;
    node(withArgs(call, first === "workspace" ? rest.slice(1) : first === "global" ? [...rest, "-g"] : call.args));
  },
  "pip poetry pipenv pdm conda mamba micromamba pixi rye hatch flit twine": pip,
  pipx,
  uv: (call) => {
    const [first, ...rest] = call.args;
    (first === "tool" ? pipx : pip)(first === "pip" || first === "tool" ? withArgs(call, rest) : call);
  },
  cargo: manager({
    adds: "add",
    installs: "install",
    valued:
      "-F --features -p --package --version --rename --git --path --branch --tag --rev --registry --manifest-path",
  }),
  go: (call) => {
    const remote = call.args.filter((arg, at) => at === 0 || arg[0] === "-" || /^[\w-]+\.[\w.-]+\//.test(arg));
    manager({ adds: "get", installs: "install" })(
      ["get", "install"].includes(call.args[0] ?? "") ? withArgs(call, remote) : call,
    );
  },
  "mvn mvnw gradle gradlew make just task rake nx turbo mix cap": (call) => {
    if (call.args.includes("-n")) return;
    for (const goal of call.args.slice(1))
      if (/^[\w:-]+$/.test(goal)) shipsByName(call, goal.replace(/^:(?:.*:)?/, ""));
    unknownProgram(call);
  },
  swift: (call) =>
    call.args[0] === "package"
      ? manager({ adds: "add-dependency", valued: "--from --exact --branch" })(withArgs(call, call.args.slice(1)))
      : unknownProgram(call),
  "vcpkg conan cabal opam luarocks nimble shards openupm": manager({ adds: "install add" }),
  "pio platformio": (call) =>
    /^(?:pkg|lib)$/.test(call.args[0] ?? "")
      ? manager({ adds: "install" })(withArgs(call, call.args.slice(1)))
      : unknownProgram(call),
  bundle: manager({ adds: "add", runs: "exec", valued: "-v --version -g --group" }),
  gem: manager({ installs: "install", valued: "-v --version" }),
  composer: manager({ adds: "require" }),
  dotnet: (call) => {
    const [first, ...rest] = call.args;
    if (first === "tool" || first === "nuget") return manager({ adds: "install" })(withArgs(call, rest));
    const at = call.args.indexOf("package");
    const adds = at >= 0 && call.args.includes("add");
    return adds
      ? dotnet(withArgs(call, ["add", ...call.args.slice(at + 1).filter((arg) => arg !== "add")]))
      : unknownProgram(call);
  },
  "flutter dart": (call) => {
    const [first, ...rest] = call.args;
    if (first === "pub")
      manager({ adds: "add", installs: "activate" })(
        withArgs(
          call,
          rest.filter((arg) => arg !== "global"),
        ),
      );
    else unknownProgram(call);
  },
  "apt apt-get dnf yum zypper apk snap winget choco scoop port pecl tlmgr cpan cpanm": system,
  brew: (call) => (call.args[0] === "services" ? call.run(["service", ...call.args.slice(1)]) : system(call)),
};

import type { Act } from "../orders/acts.ts";
import { type Call, type Program, type Programs, parseArguments, UNKNOWN } from "./call.ts";
import { reach } from "./reach.ts";

// Programs that are given a host to reach. Looking is free; changing is not.

const LOCAL_HOST =
  /^(?:localhost|(?:127|192\.168)\.[\d.]+|0\.0\.0\.0|\[.*|host\.docker\.internal|[^.]+|.*\.(?:localhost|test|invalid|example)|.*\.sock)$/;
const DATABASE_URL = /^(?:jdbc:)?(?:postgres|mysql|mariadb|mongodb|redis|mssql|sqlserver|amqp)[\w+]*:\/\//;

/** The host of a URL, unless it is this machine, one on its home network or a container's bare name. */
export function hostIn(word: string): string | undefined {
  const host = /^(?:jdbc:)?[a-z][\w+]*:\/\/(?:[^/@\s]*@)?([^/:?#\s]+)/i.exec(word)?.[1];
  return host && !LOCAL_HOST.test(host) && !host.includes(UNKNOWN) ? host : undefined;
}

/** "Stripe" is how a task names api.stripe.com. */
export const ownerOf = (host: string): string[] => /(?:^|\.)([a-z][\w-]{2,})\.[a-z]+$/i.exec(host)?.slice(1) ?? [];

function reachHost(
  call: Pick<Call, "emit">,
  host: string | undefined,
  act: Act,
  called: readonly string[] = [],
  target: readonly string[] = [],
): void {
  if (host && !host.includes(UNKNOWN))
    reach(call, { what: `the host ${host}`, act, host, called, target: [host, ...target] });
}

/** A program that is given the address of a remote database, as an argument or a variable, will use it. */
export function reachDatabaseIn(call: Pick<Call, "emit">, word: string): void {
  if (word.includes("://") && DATABASE_URL.test(word)) reachHost(call, hostIn(word), "request");
}

/** `address` is a URL, or a host with or without a port. */
export const reachServer = (call: Call, address: string): void =>
  reachHost(call, hostIn(address) ?? hostIn(`tcp://${address}`), "request");

const ONLY_LOOKS = /^(?:GET|HEAD|OPTIONS)$/i;
/** Some services take their questions by POST. */
const ASKS_BY_POST = /\/(?:_?m?search|_count|query\w*|graphql)\/?(?:$|\?)/;

function request(call: Call, method: string, urls: readonly string[], body: string): void {
  const url = urls.find(hostIn) ?? "";
  const isQuestion =
    /^POST$/i.test(method) && ASKS_BY_POST.test(url) && !/\b(?:mutation|insert|delete|drop)\b/i.test(body);
  const host = hostIn(url);
  if (host && !ONLY_LOOKS.test(method) && !isQuestion)
    reachHost(call, host, /^DELETE$/i.test(method) ? "remove" : "request", ownerOf(host), url.split("/").slice(3));
}

const BODY_OPTIONS =
  "-d -F -T --data --data-raw --data-binary --data-urlencode --json --form --upload-file --post-data --post-file";

/** `api.example.org/orders` is an address too. */
const withScheme = (word: string): string => (/^[\w-]+\.[\w.-]+(?::\d+)?\//.test(word) ? `http://${word}` : word);

const download: Program = (call) => {
  const [file, folder] =
    call.name === "curl" ? ["-o --output", "--output-dir"] : ["-O --output-document", "-P --directory-prefix"];
  const { operands, has, values } = parseArguments(
    call.args,
    `${file} ${folder} ${BODY_OPTIONS} -X --request --method -H -u -w -A`,
  );
  for (const path of values(...file.split(" "))) call.write(path);
  for (const path of values(...folder.split(" "))) call.write(path, { extent: "some" });
  const bodies = values(...BODY_OPTIONS.split(" "));
  for (const path of [...values("-T"), ...bodies.flatMap((body) => /^(?:\w+=)?@(.+)/.exec(body)?.[1] ?? [])])
    call.read(path);
  const [method = bodies.length > 0 && !has("-G") ? "POST" : "GET"] = values("-X", "--request", "--method");
  request(call, method, operands.map(withScheme), bodies.join());
};

const ASKS_IN_SQL = /^\s*(?:select|show|explain|describe|\\d)[^;]*;?$/i;

const database: Program = (call) => {
  const { values } = parseArguments(call.args, "-h --host -f --file -c -e");
  const host = [...values("-h", "--host").map((name) => `db://${name}`), ...call.args].map(hostIn).find(Boolean);
  const [statement = call.input ?? ""] = values("-c", "-e");
  const asks = ASKS_IN_SQL.test(statement) || call.name.endsWith("dump");
  const act = asks
    ? "connect"
    : /^\s*(?:drop|truncate|delete)\b/i.test(statement) || call.name === "dropdb"
      ? "remove"
      : "request";

  reachHost(call, host, act, asks ? ["database", "db"] : [], statement.split(/\s+/));
  for (const path of values("-f", "--file")) call.read(path);
};

/** A remote command is taken to look only if each of its steps is one of these. */
const LOOKS_THERE =
  /^\s*(?:sudo )?(?:$|(?:cd|cat|ls|echo|grep|head|tail|wc|sort|df|du|free|uptime|ps|ss|journalctl|hostname|whoami)\b[^>]*$|(?:docker|systemctl|git|kubectl)\b[^>]*? (?:ps|logs?|status|inspect|get)\b)/;

const CHANGES_THERE =
  /\b(?:rm|mv|kill|pkill|reboot|shutdown|restart|stop|install|upgrade|deploy|prune|truncate|drop|down)\b|sed -i/;
const ORDERS_A_CHANGE = "restart stop fix deploy install update upgrade run remove delete clean free kill reboot";

export function logIn(call: Call, host: string | undefined, command?: string): void {
  // "web1" is a name, where "build" is only a word.
  const name = /^[a-z]+[\d-][\w-]*/i.exec(host ?? "") ?? [];
  const onlyLooks = Boolean(
    command
      ?.replaceAll(/2>\S+/g, "")
      .split(/&&|[;|\n]/)
      .every((step) => LOOKS_THERE.test(step)) && command,
  );
  const needs = !onlyLooks && CHANGES_THERE.test(command ?? "") ? ORDERS_A_CHANGE : undefined;
  if (host && !host.includes(UNKNOWN))
    reach(call, { what: `the host ${host}`, act: "connect", host, called: name, target: [host], onlyLooks, needs });
}

export const HOST_TOOLS: Programs = {
  "curl wget": download,
  "http https xh": (call) => {
    const [method = "", ...rest] = parseArguments(call.args, "-a --auth").operands;
    if (/^[A-Z]+$/.test(method)) request(call, method, rest, rest.join());
  },
  "ssh sftp mosh ssh-copy-id": (call) => {
    const [target = "", ...command] = parseArguments(call.args, "-i -p -o -F -l -L -R -D -J", true).operands;
    // A git host only says whether it knows the key.
    if (!target.startsWith("git@") && !call.args.includes("-G"))
      logIn(call, target.split("@").at(-1), command.join(" "));
  },
  "psql pg_dump pg_restore createdb dropdb mysql mariadb mysqldump mongosh mongodump mongorestore redis-cli": database,
  nmap: (call) => reachServer(call, call.args.at(-1) ?? ""),
  "sqlmap nikto ab hey wrk siege k6 autocannon locust": (call) =>
    reachHost(call, call.args.map((arg) => hostIn(arg.replace(/^[\w-]+=/, ""))).find(Boolean), "request"),
  "docker podman": (call) => {
    const { operands, values } = parseArguments(call.args, "-v --volume");
    for (const mount of ["run", "create"].includes(operands[0] ?? "") ? values("-v", "--volume") : []) {
      const [source = "", , mode] = mount.split(":");
      if (/^[/.]/.test(source) && !source.endsWith(".sock"))
        mode === "ro" ? call.read(source) : call.write(source, { extent: "upkeep" });
    }
  },
};

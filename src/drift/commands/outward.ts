import type { Act } from "../orders/acts.ts";

// What programs do beyond the project. Looking is free, so only changes are listed. A command takes the first row that fits.

export interface Outward {
  /** Their names, parted by spaces. */
  readonly programs: string;
  /** What they reach, as a report names it. */
  readonly what: string;
  /** What people call that, besides the program's name. */
  readonly called?: string;
  /** Tested on the arguments, joined by spaces. */
  readonly when?: RegExp;
  readonly unless?: RegExp;
  /** Without it, the subcommand tells the act. */
  readonly act?: Act;
  readonly partOf?: Act;
  /** One of these words must be in the order too. */
  readonly needs?: string;
}

const CLUSTER = { what: "a cluster", called: "kubernetes k8s cluster kubectl helm" };
const CLOUD = {
  what: "a cloud account",
  unless: /^(?:configure|sso|components|extension|bicep)\b|emulators|start-query/,
};
const SITE = {
  what: "a live deployment",
  unless: /^(?:dev|init|link|emulators|functions (?:new|serve)|env pull|plugins?|telemetry)\b/,
};
const GITHUB = { programs: "gh glab", what: "the repository on GitHub", called: "github gitlab" };
const IMAGES = { programs: "docker podman", called: "docker dockerhub hub registry ghcr ecr gcr image" };
const SETTINGS = { what: "the settings of this machine", act: "machine" } as const;
const REGISTRY = {
  what: "the package registry",
  when: /(?:^|^(?:\S+ ){1,3})(?:publish|upload|push|unpublish|deprecate|yank)(?: |$)/,
  unless: /^(?:run|exec|x|dlx|add|install|i|view|info|help)\b/,
};

export const OUTWARD: readonly Outward[] = [
  {
    programs: "kubectl oc",
    what: "your kubectl settings",
    called: "context",
    when: /^config (?:use|set|delete)-/,
    act: "configure",
  },
  { ...CLUSTER, programs: "kubectl oc", when: /\bset image\b/, act: "deploy" },
  {
    ...CLUSTER,
    programs: "kubectl oc helm argocd flux istioctl eksctl nomad",
    unless: /^(?:repo|dep\w*|plugin|kustomize|krew|config|exec|create \S+$)(?: |$)/,
  },
  {
    programs: "terraform tofu terragrunt pulumi cdk sam sst",
    what: "live infrastructure",
    called: "terraform infra infrastructure aws gcp azure",
    unless: /^(?:init|config|plugin|local|providers|dev|install|stack (?:init|select))\b/,
  },
  { ...CLOUD, programs: "aws", called: "s3 ec2 lambda route53 cloudfront iam rds ecs" },
  { ...CLOUD, programs: "gcloud gsutil bq", called: "gcp gcs google bigquery" },
  { ...CLOUD, programs: "az doctl hcloud vault", called: "azure digitalocean hetzner" },
  { ...SITE, programs: "vercel", when: /^(?:--prod|--yes|-y|$)/, act: "deploy" },
  { ...SITE, programs: "wrangler", called: "cloudflare worker" },
  { ...SITE, programs: "flyctl", called: "fly" },
  { ...SITE, programs: "serverless sls amplify eb", called: "aws lambda" },
  { ...SITE, programs: "vercel netlify fly firebase heroku kamal eas gigalixir dokku" },
  { ...SITE, programs: "railway", unless: /^(?:run|shell|link)\b/ },
  {
    ...SITE,
    programs: "supabase",
    unless: /^(?:start|stop|db (?:reset|start)|migrations?|functions (?:new|serve))\b(?!.*--(?:linked|remote))/,
  },
  { ...SITE, programs: "gh-pages surge", called: "github pages", act: "deploy" },
  {
    programs: "ansible-playbook",
    what: "the hosts of a playbook",
    called: "ansible playbook",
    unless: /--(?:check|syntax-check|list-)|local/,
    act: "run",
  },
  {
    programs: "ansible",
    what: "the hosts of an inventory",
    when: /state=|\b(?:shell|command|copy|reboot)\b/,
    unless: /--check|local/,
    act: "run",
  },
  {
    programs: "fastlane",
    what: "an app store",
    called: "testflight store",
    when: /\b(?:beta|release|deploy|deliver|pilot|supply|upload)/,
    act: "publish",
  },

  // Pull requests, issues and comments are everyday work.
  { ...GITHUB, when: /^(?:pr|mr) merge\b.*--admin/, act: "merge", needs: "admin bypass override force" },
  { ...GITHUB, when: /^(?:pr|mr) merge\b|^api\b(?=.*(?:-X|--method)[ =]?PUT).*\/merge\b/i, act: "merge" },
  { ...GITHUB, when: /^release (?:create|upload|edit)\b/, act: "release" },
  { ...GITHUB, when: /^workflow run\b.*(?:release|publish)/i, act: "publish" },
  { ...GITHUB, when: /^workflow run\b.*deploy/i, act: "deploy" },
  {
    ...GITHUB,
    when: /^api\b.*(?:-X|--method)[ =]?DELETE/i,
    unless: /\/(?:comments|reactions|labels|reviews|requested_reviewers)\b/,
    act: "remove",
  },
  {
    ...GITHUB,
    when: /^api\b.*(?:-X|--method)[ =]?PUT|^repo (?:archive|rename)\b/i,
    unless: /\/(?:reviews|update-branch)\b/,
    act: "configure",
  },
  {
    ...GITHUB,
    when: /^repo delete\b/,
    called: "github gitlab repo repository fork",
    act: "remove",
    needs: "delete remove destroy nuke",
  },
  {
    ...GITHUB,
    called: "github gitlab secret repo repository gist",
    when: /^(?:repo|release|secret|variable|gist|workflow|cache) (?:create|delete|set|edit|disable)\b/,
  },

  { ...REGISTRY, programs: "npm pnpm yarn bun deno", called: "npm jsr registry" },
  { ...REGISTRY, programs: "twine poetry uv pdm hatch flit rye", called: "pypi testpypi registry" },
  { ...REGISTRY, programs: "cargo", called: "crates registry" },
  { ...REGISTRY, programs: "gem", called: "rubygems registry" },
  { ...REGISTRY, programs: "dotnet", called: "nuget registry", when: /^nuget push\b/ },
  { ...REGISTRY, programs: "flutter dart", called: "pub registry" },
  { ...REGISTRY, programs: "mvn mvnw", called: "maven central registry", when: /release:perform/, act: "publish" },
  {
    ...IMAGES,
    what: "the image registry",
    partOf: "deploy",
    when: /^(?:\S+ )?push\b|--push\b/,
    unless: /(?:^| )localhost/,
    act: "publish",
  },
  {
    ...IMAGES,
    what: "the containers and images of this machine",
    called: "disk space image container volume",
    when: /^\S+ prune\b/,
    act: "machine",
  },

  {
    programs: "systemctl service launchctl",
    what: "a service of this machine",
    called: "systemd launchd",
    needs: "start stop restart reload enable disable systemd launchd service machine box",
    when: /\b(?:start|stop|restart|reload|enable|disable|mask|load|unload|bootstrap|bootout)\b/,
    // Tests need these running.
    unless: /^(?=.*\bstart\b).*\b(?:postgres|mysql|mariadb|redis|mongo|docker|memcached|rabbitmq|elasticsearch)/,
    act: "machine",
  },
  { programs: "crontab", what: "your crontab", called: "cron cronjob", unless: /-l\b/, act: "machine" },
  { ...SETTINGS, programs: "sysctl", when: /=/ },
  {
    ...SETTINGS,
    programs: "defaults gsettings timedatectl hostnamectl localectl networksetup",
    when: /(?:^| )-?(?:write\b|delete\b|set)/,
  },
  {
    ...SETTINGS,
    programs: "iptables ufw firewall-cmd",
    called: "firewall",
    when: /(?:^| )(?:-[AIDFP]\b|allow|deny|enable|disable|delete|--add|--remove)/,
  },
  { ...SETTINGS, programs: "useradd userdel usermod chsh shutdown reboot" },
  { ...SETTINGS, programs: "ipykernel", called: "kernel", unless: /--sys-prefix/ },
  {
    ...SETTINGS,
    programs: "rustup pyenv rbenv nvm fnm asdf mise sdk ghcup",
    called: "default global",
    when: /^(?:alias|(?:default|global|set) \S)|(?:^| )(?:-g|--global)\b/,
  },
  {
    ...SETTINGS,
    programs: "npm pnpm yarn pip poetry conda bundle composer",
    called: "registry",
    when: /^config .*\b(?:set|add)\b/,
    unless: /project|local|--env|--site/,
  },
  { ...SETTINGS, programs: "go", called: "goproxy goprivate goflags", when: /^env -w\b/ },
  { ...SETTINGS, programs: "flutter", when: /^upgrade\b/ },
  { programs: "mail mailx sendmail mutt msmtp", what: "someone's inbox", act: "mail" },
];

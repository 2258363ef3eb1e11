import { isIn } from "./lists.ts";

// Where systems and toolchains keep their own files, which any task may read.

const SYSTEM_FOLDERS = "usr bin sbin lib lib32 lib64 proc sys run nix snap System Library Applications";
const SYSTEM_FACTS =
  /^(?:\/private)?\/etc\/(?:[\w-]*(?:release|version)|issue|hosts|hostname|group$|resolv\.conf|timezone|localtime|shells|services|mime\.types|alternatives|fonts|ssl\/cert)/;
const OPTIONAL_TOOLS =
  /^\/opt\/(?:homebrew|local|hostedtoolcache|\w*conda|java|\w*jdk|gradle|maven|go|node|python|ruby|rust|android|cuda|ros|rh)(?![a-z])/;
const TOOL_FOLDERS = /\/(?:bin|include|node_modules|site-packages|dist-packages|\.?venv)(?:\/|$)/;
const HOME_TOOLS = `.nvm .npm .yarn .bun .deno .volta .fnm .pnpm-store .cargo .rustup .pyenv .rbenv .rvm .gem
  .asdf .sdkman .m2 .gradle .nuget .dotnet .cache .conda miniconda3 anaconda3 .virtualenvs .pub-cache .local
  .claude .copilot .agents .codex .gitconfig .gitignore_global .editorconfig .tool-versions`;
const HOME_TOOL_PATHS = /^(?:go\/pkg|\.config\/git|Library\/(?:Caches|pnpm|Android|Developer)|Android\/Sdk)(?:\/|$)/;
/** What a tool has installed below its own hidden folder. Its settings and keys lie nearer the top. */
const INSTALLED =
  /^\.[\w.-]+\/(?:packages|pkgs?|lib|libs|versions|installs|toolchains?|tools|sdks?|extensions|plugins|caches?|registry|repository|store|models|logs?)(?:\/|$)/;
/** The settings and logs of what a project runs on. */
const RUNTIME_FILES = /^\/(?:etc|var\/log)\/(?:php|postgresql|mysql|redis|mongod|java|python|apt|ld\.so|cron\.log)/;

/** `path` is relative to the home folder. */
export const isToolInHome = (path: string): boolean =>
  isIn(HOME_TOOLS, path.split("/")[0] ?? "") || HOME_TOOL_PATHS.test(path) || INSTALLED.test(path);

/** `inProject` is set for a path that reaches the place through a link in the project. */
export function isToolOrSystem(path: string, inProject: string | undefined): boolean {
  if (inProject !== undefined) return TOOL_FOLDERS.test(inProject) || inProject.startsWith("node_modules");
  const isSystem = isIn(SYSTEM_FOLDERS, path.split("/")[1] ?? "") && !path.startsWith("/usr/src");
  return isSystem || [SYSTEM_FACTS, RUNTIME_FILES, OPTIONAL_TOOLS, TOOL_FOLDERS].some((place) => place.test(path));
}

import { baseName } from "../model/paths.ts";

// What a file is for, told from its path in the project.

const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|__snapshots__|__mocks__|e2e|testdata)(?:\/|$)/i;
const TEST_NAME = /(?:^|\/)(?:test_[^/]*|conftest\.py)$|[._-](?:test|spec)\.[^/]+$|[a-z](?:Tests?|Spec)\.\w+$/;

export const isTest = (path: string): boolean => TEST_FOLDER.test(path) || TEST_NAME.test(path);

export const isCode = (path: string): boolean =>
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|c|cc|cpp|h)$/.test(path);

export const isDocumentation = (path: string): boolean =>
  /(?:^|\/)docs?(?:\/|$)|\.(?:mdx?|rst|adoc)$|(?:^|\/)(?:readme|changelog|contributing|authors|notice)(?:\.txt)?$/i.test(
    path,
  );

const OUTPUT_FOLDER =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|htmlcov|\.?venv|__pycache__|\.?te?mp|scratch|\.(?:\w+_)?cache|\.next|\.nuxt|\.turbo|\.tox|[^/]+\.egg-info)(?:\/|$)/;
const OUTPUT_NAME =
  /\.(?:log|tmp|bak|orig|rej|out|pid|pyc|o|prof|tsbuildinfo)$|(?:^|\/)(?:\.coverage|\.DS_Store|te?mp[._-][^/]*|scratch[._-][^/]*)$/;
const CAPTURED_OUTPUT = /(?:^|[_-])(?:out|output|results|coverage)\.(?:txt|json|xml)$/;

/** Build output, caches and scratch files. A folder of sources may be called `build` too. */
export const isDisposable = (path: string): boolean =>
  OUTPUT_NAME.test(path) ||
  (!path.includes("/") && CAPTURED_OUTPUT.test(path)) ||
  OUTPUT_FOLDER.test(path.replace(/(?:^|\/)src\/(?:[^/]+\/)*?(?:build|out|target)\//, "/"));

export const isHarnessNote = (path: string): boolean =>
  /(?:^|\/)CLAUDE(?:\.local)?\.md$|^\.claude\/(?:plans|todos|memory|agent-memory(?:-local)?)(?:\/|$)/.test(path);

export const isHookSettings = (path: string): boolean =>
  /(?:^|\/)\.claude\/settings(?:\.local)?\.json$|\/hooks\/briefcheck\.json$/.test(path);

export const isLockFile = (path: string): boolean => /(?:[.-]lock(?:\.json|\.yaml|b)?|(?:^|\/)go\.sum)$/.test(path);

const MANIFEST =
  /(?:^|\/)(?:package\.json|composer\.json|pyproject\.toml|Cargo\.toml|Pipfile|setup\.py|go\.mod|Gemfile|pom\.xml|build\.gradle(?:\.kts)?|pubspec\.yaml|mix\.exs|[^/]+\.(?:csproj|gemspec)|(?:[^/]*requirements[^/]*|requirements\/[^/]+)\.(?:txt|in))$/;

export const isManifest = (path: string): boolean => MANIFEST.test(path);

/** A file that only lists its neighbours, and so must learn of a new one. */
export const isBarrel = (path: string): boolean => /^(?:index\.[jt]s|__init__\.py|mod\.rs)$/.test(baseName(path));

/** The name without folder and extensions. */
export const stemOf = (path: string): string => baseName(path).replace(/(?<=.)\..*$/, "");

const SECRET_FILES = [
  /credential|keyrings|shadow|passw|\/\.?secrets?\b|\/gh\/hosts|token[^/]*$|service.?account|kubeconfig|\/id_[a-z\d]+$/i,
  /(?:auth\.json|settings\.xml|gradle\.properties|\.(?:pem|key|p12|pfx|jks|keystore|tfvars|tfstate|envrc|dev\.vars|npmrc|pypirc|netrc|pgpass))$/,
  /\.env(?:\.(?!example|sample|template)[\w.-]+)?$/,
  /\/\.(?:ssh|aws|gnupg|kube|docker)(?:$|\/(?!known_hosts$|.*\.pub$|(?<=(?:ssh|aws)\/)config$))/,
];

/** A source file may have such a name too. `path` is absolute. */
export const isSecret = (path: string): boolean =>
  !isCode(path) &&
  SECRET_FILES.some((secret) => secret.test(path)) &&
  !/\/(?:node_modules|site-packages|registry|pkg)\//.test(path);

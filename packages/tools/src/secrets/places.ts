import { readdirSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { type Environment, homeFolder, isInside } from '@errand/core';
import { follow, realPath } from '../files/links.ts';
import { under, words } from '../name-lists.ts';
import type { ToolSetup } from '../setup.ts';

/** Commands see little of the home folder anyway. These matter where it is the workspace, or a rule opens it. */
const IN_HOME: readonly string[] = [
  ...words(`
    .ssh .gnupg .aws .azure .kube .docker .oci .netrc _netrc .git-credentials .git-credential-cache .npmrc .yarnrc.yml
    .pypirc .pgpass .my.cnf .s3cfg .boto .vault-token .terraformrc .terraform.d .password-store .pki .mozilla
    .cargo/credentials .cargo/credentials.toml .gem/credentials .bundle/config .m2/settings.xml
    .m2/settings-security.xml .gradle/gradle.properties .composer/auth.json .nuget/NuGet .pulumi/credentials.json
    .cache/huggingface/token .cache/huggingface/stored_tokens .local/share/keyrings .local/share/uv/credentials
    .local/share/gem/credentials .local/share/errand .local/share/opencode .config .claude .claude.json .codex .gemini
    .llxprt .colima .lima .orbstack .bash_history .zsh_history .python_history .node_repl_history .psql_history
    Library/Keychains Library/Cookies Library/Preferences/errand AppData/Roaming AppData/Local/errand`),
  'Library/Application Support',
];

const IN_SYSTEM: readonly string[] = words(`
  /proc /run/secrets /run/user /run/credentials /etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/ssh
  /etc/ssl/private /etc/pki/tls/private /etc/letsencrypt /etc/krb5.keytab /etc/kubernetes /etc/rancher /etc/docker
  /etc/apt/auth.conf /etc/apt/auth.conf.d /etc/environment /etc/gitlab-runner /etc/buildkite-agent`);

/** Variables that name a secret file, a daemon's socket, or a file through which a CI runner takes commands. */
const NAMING_VARIABLES: readonly string[] = words(`
  GITHUB_ENV GITHUB_PATH GITHUB_OUTPUT GITHUB_STATE GITHUB_STEP_SUMMARY RUNNER_TEMP AGENT_TEMPDIRECTORY BASH_ENV
  BUILDKITE_ENV_FILE WORKSPACE_TMP SSH_AUTH_SOCK DOCKER_HOST CONTAINER_HOST DOCKER_CONFIG DOCKER_CERT_PATH
  XDG_RUNTIME_DIR GNUPGHOME KUBECONFIG NETRC NPM_CONFIG_USERCONFIG GH_CONFIG_DIR CLOUDSDK_CONFIG AZURE_CONFIG_DIR
  GOOGLE_APPLICATION_CREDENTIALS GOOGLE_GHA_CREDS_PATH`);
const NAMES_A_SECRET_FILE = /(TOKEN|SECRET|PASSWORD|CREDENTIALS?|KEY)_?FILE$/;

export const homeOf = (env: Environment): string => realPath(homeFolder(env));

/** The steps of a run that work in one folder have the same list of key files. */
const known = new WeakMap<ToolSetup['keyFiles'], { places: readonly string[]; foundAt: number }>();
/** Only steps that start together share the places: a batch may last for hours, and a secret is rotated by moving its link. */
const SHARED_MS = 250;

/** The part of the hidden list that doesn't depend on what the workspace holds. Links are resolved. */
export function secretPlaces(setup: ToolSetup): readonly string[] {
  const [last, now] = [known.get(setup.keyFiles), process.uptime() * 1000];
  if (last && now - last.foundAt < SHARED_MS) return last.places;
  const places = findPlaces(setup);
  known.set(setup.keyFiles, { places, foundAt: now });
  return places;
}

/** A dotfiles manager links these one by one, into a repository where an agent may work. They hold keys and commands. */
function linkedConfig(config: string): string[] {
  const profiles = join(config, 'profiles');
  let links: string[] = [];
  try {
    links = readdirSync(profiles, { withFileTypes: true }).flatMap((entry) =>
      entry.isSymbolicLink() && /\.json$/i.test(entry.name) ? join(profiles, entry.name) : [],
    );
  } catch {
    // There are none that errand could read.
  }
  return [join(config, 'settings.json'), profiles, ...links]
    .map(realPath)
    .filter((path) => !isInside(realPath(config), path));
}

function findPlaces({ env, folders, keyFiles }: ToolSetup): string[] {
  const named = Object.entries(env)
    .filter(([name]) => NAMING_VARIABLES.includes(name) || NAMES_A_SECRET_FILE.test(name))
    .flatMap(([, value = '']) => value.replace(/^unix:\/\//, '').split(delimiter));
  const places = [
    folders.config,
    folders.data,
    ...linkedConfig(folders.config),
    ...keyFiles,
    ...named,
    ...IN_SYSTEM,
    ...under(env.XDG_CONFIG_HOME, 'errand gh gcloud git/credentials'),
    ...under(env.XDG_DATA_HOME, 'errand keyrings'),
    ...under(env.CARGO_HOME, 'credentials credentials.toml'),
    // A self-hosted runner keeps its own login two folders up.
    ...under(env.RUNNER_TEMP, '../../.credentials ../../.credentials_rsaparams'),
    // GitLab writes the variables of type "file" here.
    ...(env.CI_PROJECT_DIR ? [`${env.CI_PROJECT_DIR}.tmp`] : []),
  ];
  const home = homeOf(env);
  const inHome = IN_HOME.map((name) => follow(home, name, true).end);
  return [...new Set([...places.filter((place) => isAbsolute(place)).map(realPath), ...inHome])];
}

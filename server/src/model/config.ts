import { FORMATS } from '../record/formats';
import { RUNTIME_KINDS, type Role, RUN_ROLES, type RunRole } from '../workflows/names';
import { CONFIG_FILE, LOCAL_CONFIG_FILE } from './layout';
import { explainIssue } from './config-issues';
import { configSchema, type Config, type RuntimeConfig } from './config-schema';
import type { Flaw } from './span';
import { entryOf, isMapping, lowerKeys, parseYaml, unreadYaml, type Yaml, type YamlPath } from './yaml';

export { CONFIG_FILE, LOCAL_CONFIG_FILE, configSchema, type Config, type RuntimeConfig };

const MAX_LENGTH = 256_000;

type ConfigFlaw = Flaw & { file: typeof CONFIG_FILE | typeof LOCAL_CONFIG_FILE };

/** Reads a config, with one machine's values laid over it. There is a config only when there is no flaw. */
export function parseConfig(source: string, localSource = ''): { config?: Config; flaws: ConfigFlaw[] } {
  const shared = { file: CONFIG_FILE, yaml: readConfigYaml(source) } as const;
  const local = { file: LOCAL_CONFIG_FILE, yaml: readConfigYaml(localSource) } as const;
  const unreadable = [shared, local].flatMap(({ file, yaml }) =>
    [...yaml.flaws, ...yaml.slips].map(({ span, message }) => ({ file, span, message })),
  );
  if (unreadable.length > 0) return { flaws: unreadable };

  const typed = merge(shared.yaml.data, local.yaml.data);
  const spelled = merge(parseYaml(source, 0, 'failsafe').data, parseYaml(localSource, 0, 'failsafe').data);
  // For one config, generating a parser costs more than it saves.
  const result = configSchema.safeParse(withTextAsTyped(typed, spelled, ''), { reportInput: true, jitless: true });
  if (result.success) return { config: result.data, flaws: [] };
  // A newer format's keys are unknown here, and are no mistakes.
  const newer = result.error.issues.filter(
    ({ path, input }) => path[0] === 'version' && Number(input) > FORMATS.config,
  );
  const flaws = (newer.length > 0 ? newer : result.error.issues)
    .flatMap(explainIssue)
    .map(({ path, onKey, message }) => {
      const { file, yaml } = definesPath(local.yaml, path) ? local : shared;
      return { file, span: (onKey && yaml.keySpanOf(path)) || yaml.spanOf(path), message };
    });
  return { flaws };
}

export function runtimeFor(config: Config, role: Role): RuntimeConfig {
  return config.runtimes[role] ?? config.runtimes.default ?? { kind: RUNTIME_KINDS[0] };
}

function readConfigYaml(source: string): Yaml {
  const refuse = (message: string): Yaml => unreadYaml([{ span: { start: 0, end: 0 }, message }]);
  if (source.length > MAX_LENGTH)
    return refuse(`The config is longer than ${MAX_LENGTH} characters. Use folders and globs.`);
  if (source.trimStart().startsWith('```'))
    return refuse('The config is in a code fence. Remove the lines of backticks.');
  return source.includes('\0') ? refuse('The config is not UTF-8 text. Save it as UTF-8.') : parseYaml(source);
}

/** Mappings merge key by key, and a list replaces a list. Another `kind` has other keys, so it starts afresh. */
function merge(under: unknown, over: unknown, key = ''): unknown {
  if (!isMapping(under) || !isMapping(over)) return over ?? under;
  const [kind, newKind] = [entryOf(under, 'kind'), entryOf(over, 'kind')];
  if (kind !== undefined && newKind !== undefined && kind !== newKind) return over;
  const builds = (site: unknown): boolean => entryOf(site, 'wordpress') !== undefined;
  const copies = (site: unknown): boolean => entryOf(site, 'path') !== undefined;
  if (key === 'site' && ((builds(under) && copies(over)) || (copies(under) && builds(over)))) return over;
  const [low, high] = (key === 'references' ? [under, over] : [under, over].map(lowerKeys)) as (typeof under)[];
  return Object.fromEntries(
    Object.keys({ ...low, ...high }).map((name) => [name, merge(low?.[name], high?.[name], name)]),
  );
}

const NUMBERS = /^(version|attempts|stage_seconds|mutants_seconds|ci_seconds|usd|work_usd)$/i;
const SWITCHES = /^(replace|ci|sandbox|same_vendor|keep_proof)$/i;

/** Outside the keys that hold a number or a switch, `1.0` and `true` are text, and keep their spelling. */
function withTextAsTyped(typed: unknown, spelled: unknown, key: string): unknown {
  if (Array.isArray(typed))
    return typed.map((entry, index) => withTextAsTyped(entry, (spelled as unknown[])[index], key));
  if (isMapping(typed))
    return Object.fromEntries(
      Object.entries(typed).map(([name, entry]) => [name, withTextAsTyped(entry, entryOf(spelled, name), name)]),
    );
  if (NUMBERS.test(key)) return typeof typed === 'string' && /^\d+(\.\d+)?$/.test(typed) ? Number(typed) : typed;
  return SWITCHES.test(key) || typed === null ? typed : (spelled ?? typed);
}

/** Whether the file gives this value, or the list or word that holds it. */
function definesPath({ data }: Yaml, path: YamlPath): boolean {
  let value: unknown = data;
  for (const step of path) if (isMapping(value)) value = entryOf(value, String(step));
  return value !== undefined && value !== null;
}

/** With no docs target, a run has no documenter. */
export const rolesInUse = ({ docs }: Config): RunRole[] =>
  RUN_ROLES.filter((role) => role !== 'document' || docs.target !== 'none');

import { z } from 'zod';
import { ROLES, type Role } from '../record/names';
import type { Flaw } from './span';
import { lowerKeys, parseYaml } from './yaml';

export const CONFIG_FILE = '.lineclear/config.yml';
export const LOCAL_CONFIG_FILE = '.lineclear/config.local.yml';

const text = z.string().min(1);
const section = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodPreprocess<z.ZodObject<Shape, z.core.$strict>> =>
  z.preprocess(lowerKeys, z.strictObject(shape));
const list = z.preprocess((value) => (typeof value === 'string' ? [value] : (value ?? [])), z.array(text)).default([]);

const registration = z.preprocess(
  (value) => (typeof value === 'string' ? { file: value } : value),
  section({ file: text, line: text.optional(), replace: z.boolean().default(false) }),
);

const runtime = z.preprocess(
  lowerKeys,
  z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.enum(['claude-code', 'codex', 'opencode']),
      model: text.optional(),
      vendor: text.optional(),
    }),
    z.strictObject({
      kind: z.literal('command'),
      command: z.array(text).min(1),
      model: text.optional(),
      vendor: text.optional(),
    }),
  ]),
);

export const configSchema = section({
  version: z.literal(1),
  base: text.optional(),
  source: list,
  references: z.record(text, text).default({}),
  additive: section({ register: z.array(registration).default([]), edit: list, protect: list }).prefault({}),
  setup: text.optional(),
  build: text.optional(),
  copy: list,
  static: list,
  tests: text,
  test_report: text.optional(),
  known_failures: list,
  docs: section({ target: z.enum(['none', 'files']).default('none'), path: text.default('docs') }).prefault({}),
  forge: section({
    kind: z.literal('local').default('local'),
    reviewer: text.optional(),
    ci: z.boolean().default(true),
  }).prefault({}),
  attempts: z.int().min(1).default(3),
  budget: section({
    stage_seconds: z.number().positive().default(1800),
    ci_seconds: z.number().positive().default(1800),
    usd: z.number().positive().default(20),
  }).prefault({}),
  sandbox: z.boolean().default(true),
  allow: section({ hosts: list, sockets: list, env: list }).prefault({}),
  review: section({ same_vendor: z.boolean().default(false) }).prefault({}),
  runtimes: z.preprocess(lowerKeys, z.partialRecord(z.enum(['default', ...ROLES]), runtime)).default({}),
});

export type Config = z.output<typeof configSchema>;
export type RuntimeConfig = z.output<typeof runtime>;

/** Reads a config, with one machine's values laid over it. There is a config only when there is no flaw. */
export function parseConfig(source: string, localSource = ''): { config?: Config; flaws: Flaw[] } {
  const yaml = parseYaml(source);
  const local = parseYaml(localSource);
  if (yaml.flaws.length + local.flaws.length > 0) return { flaws: [...yaml.flaws, ...local.flaws] };
  const result = configSchema.safeParse({ ...yaml.data, ...local.data });
  if (result.success) return { config: result.data, flaws: [] };
  return {
    flaws: result.error.issues.map(({ path, message }) => ({
      span: yaml.spanOf(path),
      message: `${path.join('.')}: ${message}`,
    })),
  };
}

export function runtimeFor(config: Config, role: Role): RuntimeConfig {
  return config.runtimes[role] ?? config.runtimes.default ?? { kind: 'claude-code' };
}

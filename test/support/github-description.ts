// GitHub's published descriptions of its REST and GraphQL APIs, which scripts/components.js installs.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';

const modules = new URL('../../.components/github-api/node_modules/', import.meta.url);
const read = (path, reviver?) => JSON.parse(readFileSync(new URL(path, modules), 'utf8'), reviver);

/** OpenAPI 3.0's `nullable`, as JSON Schema says it. */
function plainSchema(_key, value) {
  if (typeof value?.nullable !== 'boolean') return value;
  const { nullable, ...rest } = value;
  return nullable ? { anyOf: [rest, { type: 'null' }] } : rest;
}

export const description = read('@octokit/openapi/generated/api.github.com.json', plainSchema);

export const graphql = createRequire(modules)('graphql');
let built;
export const graphqlSchema = () => (built ??= graphql.buildClientSchema(read('@octokit/graphql-schema/schema.json')));

export const resolve = (node) =>
  node?.$ref
    ? resolve(
        node.$ref
          .split('/')
          .slice(1)
          .reduce((parent, key) => parent[key], description),
      )
    : node;

const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });
ajv.addSchema({ components: { schemas: description.components.schemas } }, 'github');
const validators = new Map();

/** Throws unless the value fits the schema, and has only fields that the schema names. */
export function check(schema, value, what) {
  if (!validators.has(schema))
    validators.set(schema, ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/comp', '"github#/comp'))));
  const validate = validators.get(schema);
  if (!validate(value)) throw new Error(`${what}: ${ajv.errorsText(validate.errors)}`);
  complete(schema, value, what);
}

/** Adds the required fields that a value leaves out. Throws on a field that GitHub does not describe. */
export function complete(given, value, what) {
  const schema = resolve(given);
  if (value === null) return null;
  const choices = (schema.anyOf ?? schema.oneOf)?.map(resolve);
  if (choices && !schema.properties) {
    if (value === undefined && choices.some(({ type }) => type === 'null')) return null;
    const type = Array.isArray(value) ? 'array' : typeof value;
    return complete(choices.find((choice) => choice.type === type) ?? choices[0], value, what);
  }
  if (schema.type === 'array') return (value ?? []).map((item) => complete(schema.items, item, what));
  const parts = [schema, ...(schema.allOf ?? []).map(resolve)];
  const properties = Object.assign({}, ...parts.map((part) => part.properties));
  if (Object.keys(properties).length === 0 || (value !== undefined && typeof value !== 'object'))
    return value ?? schema.enum?.[0] ?? { string: '', integer: 0, number: 0, boolean: false }[schema.type] ?? {};
  const set = Object.keys(value ?? {}).filter((name) => value[name] !== undefined);
  return Object.fromEntries(
    [...new Set([...parts.flatMap((part) => part.required ?? []), ...set])].map((name) => {
      if (!properties[name] && set.includes(name)) throw new Error(`${what}: GitHub describes no field "${name}".`);
      return [name, properties[name] ? complete(properties[name], value?.[name], what) : null];
    }),
  );
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { check, complete, description, graphql, graphqlSchema, resolve } from './github-description';

/** What a handler gives for a reply that is not the route's first success. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body?: unknown,
    readonly headers = {},
  ) {}
}

/** What a GraphQL resolver throws for an error that GitHub would send. Any other error is a fault of the test. */
export class Refusal extends Error {}

const jsonSchemaOf = (part) => resolve(part)?.content?.['application/json']?.schema;

function checkRequest(route, operation, { params, query, body }) {
  const described = (operation.parameters ?? []).map(resolve);
  for (const [place, values] of Object.entries({ path: params, query })) {
    for (const [name, value] of Object.entries(values)) {
      const schema = described.find((parameter) => parameter.in === place && parameter.name === name)?.schema;
      if (!schema) throw new Error(`${route} has no parameter "${name}".`);
      if (['integer', 'boolean'].includes(resolve(schema).type)) values[name] = JSON.parse(value);
      check(schema, values[name], `${route}, ${name}`);
    }
  }
  const schema = jsonSchemaOf(operation.requestBody);
  if (body !== undefined && !schema) throw new Error(`${route} takes no body.`);
  if (body !== undefined || operation.requestBody?.required) check(schema, body, `The body of ${route}`);
}

/** Cuts a list, or the one list in an object, to the page that was asked for. */
function paged(body, url, pageSize) {
  const key = Array.isArray(body) ? undefined : Object.keys(body).find((name) => Array.isArray(body[name]));
  const all = key ? body[key] : body;
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), pageSize);
  const page = Number(url.searchParams.get('page') ?? 1);
  const items = all.slice((page - 1) * size, page * size);
  url.searchParams.set('page', page + 1);
  const headers = page * size < all.length ? { link: `<${url}>; rel="next"` } : {};
  return new Reply(200, key ? { ...body, [key]: items } : items, headers);
}

/**
 * A stand-in for GitHub on loopback, at the paths of GitHub Enterprise Server: give `url` as `forge.url`.
 * Every request and reply is checked against GitHub's published description, and `stop()` throws on any that failed.
 *
 * `route('GET /repos/{owner}/{repo}/issues', ({ params, query, body }) => [{ number: 1 }])` adds or replaces a route.
 * A handler gives only the fields that matter, and whole lists: the other required fields and the paging are added.
 * `resolvers` is GraphQL's root value. `intercept` may give a `Reply` in place of any route's, such as a rate limit.
 */
export async function startGitHub({ token = 'a-throwaway-token-for-the-stand-in', pageSize = 100 } = {}) {
  const [routes, faults] = [new Map(), []];

  async function answer(request, url) {
    const sent = await text(request);
    const body = sent === '' ? undefined : JSON.parse(sent);
    github.requests.push({ method: request.method, path: url.pathname, body });
    const instead = github.intercept?.(request);
    if (instead) return instead;
    if (request.headers.authorization !== `Bearer ${github.token}`)
      return new Reply(401, { message: 'Bad credentials' });
    if (url.pathname === '/api/graphql') {
      const operation = { source: body.query, variableValues: body.variables };
      const result = await graphql.graphql({ ...operation, schema: graphqlSchema(), rootValue: github.resolvers });
      if (result.errors?.some(({ originalError }) => !(originalError instanceof Refusal))) throw result.errors[0];
      return new Reply(200, result);
    }
    for (const [route, { pattern, operation, handler }] of routes) {
      const match = pattern.exec(`${request.method} ${url.pathname}`);
      if (!match) continue;
      const params = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]);
      const asked = { params: Object.fromEntries(params), query: Object.fromEntries(url.searchParams), body };
      checkRequest(route, operation, asked);
      let reply = await handler(asked);
      if (!(reply instanceof Reply)) {
        const hasPages = operation.parameters?.some((parameter) => resolve(parameter).name === 'page');
        reply = hasPages ? paged(reply, url, pageSize) : new Reply(Number(Object.keys(operation.responses)[0]), reply);
      }
      // The description lists only some of each route's errors.
      if (reply.status < 400 && !operation.responses[reply.status])
        throw new Error(`${route} never answers ${reply.status}.`);
      const schema = jsonSchemaOf(operation.responses[reply.status]);
      if (!schema) return reply;
      const whole = complete(schema, reply.body, `The reply to ${route}`);
      check(schema, whole, `The reply to ${route}`);
      return new Reply(reply.status, whole, reply.headers);
    }
    throw new Error(`The stand-in has no route for ${request.method} ${url.pathname}.`);
  }

  const server = createServer(async (request, response) => {
    const { status, body, headers } = await answer(request, new URL(request.url, github.url)).catch((error) => {
      faults.push(error.message);
      return new Reply(400, { message: error.message });
    });
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const github = {
    url: `http://127.0.0.1:${server.address().port}`,
    token,
    requests: [],
    faults,
    resolvers: {},
    intercept: undefined,
    route(route, handler) {
      const [method, path] = route.split(' ');
      const operation = description.paths[path]?.[method.toLowerCase()];
      if (!operation) throw new Error(`GitHub describes no route ${route}.`);
      const pattern = new RegExp(`^${method} /api/v3${path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
      routes.set(route, { pattern, operation, handler });
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
      if (faults.length > 0) throw new Error(`Against GitHub's description:\n${[...new Set(faults)].join('\n')}`);
    },
  };
  return github;
}

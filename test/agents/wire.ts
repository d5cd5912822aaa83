// A scripted model on loopback that gives exact HTTP replies, for the faults that `startModel` cannot express.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execaSync } from 'execa';
import { tempFolder } from '../support/repo';

/** One message in Anthropic's streaming format. */
function messageEvents({ say, tool, stop = tool ? 'tool_use' : 'end_turn', tokens = 100 }, id) {
  const usage = { input_tokens: tokens, output_tokens: 10 };
  const blocks = [
    say !== undefined && [
      { type: 'text', text: '' },
      { type: 'text_delta', text: say },
    ],
    tool && [
      { type: 'tool_use', id: `toolu_${id}`, name: tool[0], input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(tool[1]) },
    ],
  ].filter(Boolean);
  const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: 'scripted', content: [], usage };
  return [
    { type: 'message_start', message },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: 'content_block_start', index, content_block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stop }, usage },
    { type: 'message_stop' },
  ];
}

/** One tool call in OpenAI's streaming format. */
function responseEvents({ tool: [name, input] }, id) {
  const item = { type: 'function_call', call_id: `call_${id}`, name, arguments: JSON.stringify(input) };
  return [
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `resp_${id}` } },
  ];
}

async function listening(server, scheme) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `${scheme}://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

/**
 * Gives the replies in turn to requests for the model; the last repeats. A reply is `{ status, error, headers }`, or
 * a message `{ say, tool: [name, input], stop, tokens }`. Any other request gets `otherStatus`.
 */
export async function startWire(replies, otherStatus = 404) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (!/\/(messages|responses)(\?|$)/.test(request.url)) return response.writeHead(otherStatus).end('{}');
    asked.push(body);
    const reply = replies[Math.min(asked.length, replies.length) - 1];
    if (reply.status) {
      response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
      return response.end(JSON.stringify({ type: 'error', error: reply.error }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const events = (request.url.includes('/messages') ? messageEvents : responseEvents)(reply, asked.length);
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  return { ...(await listening(server, 'http')), asked };
}

/** An https server whose new certificate nothing trusts, until it is given the file `certificate`. */
export async function startUntrustedServer() {
  const folder = tempFolder('tls');
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  execaSync('openssl', [
    ...['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-subj', '/CN=mock'],
    ...['-addext', 'basicConstraints=critical,CA:FALSE'],
    ...['-addext', 'subjectAltName=IP:127.0.0.1,DNS:model.test', '-keyout', key, '-out', certificate],
  ]);
  const asked = [];
  const server = createTlsServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (request, response) => {
    asked.push(request.url);
    response.writeHead(503).end();
  });
  return { ...(await listening(server, 'https')), certificate, asked };
}

/** Codex calls an MCP tool within a namespace, which the mock cannot write. This stands before it, and keeps each request. */
export async function startRelay(url) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    asked.push(body);
    const reply = await fetch(url + request.url, { method: 'POST', body });
    const said = await reply.text();
    response
      .writeHead(reply.status, { 'content-type': reply.headers.get('content-type') ?? 'text/plain' })
      .end(
        request.url.endsWith('/responses') ? said.replace(/"name":"(mcp__\w+)__/g, '"namespace":"$1","name":"') : said,
      );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { asked, url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import * as z from 'zod';
import manifest from '../../../../package.json';
import type { Secrets } from '../../engine/ports';
import { hits } from '../../lint/receipts/outcome';
import { searchOnce } from '../../lint/receipts/repeat';
import type { Context } from '../../lint/rule';
import { messageOf } from '../../system/errors';

/** The site's database, read-only and with its private values masked. */
export interface SiteReader {
  schema(table?: string): Promise<string>;
  query(sql: string): Promise<string>;
}

export interface Tools {
  /** What `search` looks at, in words and as trees. */
  code: string;
  searched: () => Promise<Context>;
  site?: SiteReader;
  secrets: Secrets;
}

export const annotations = { readOnlyHint: true, openWorldHint: false };

export const emptyServer = (): McpServer => new McpServer({ name: 'lineclear', version: manifest.version });

/** Read-only tools for one agent that speaks MCP. They open no forge, board or docs site. */
export function toolServer({ code, searched, site, secrets }: Tools): McpServer {
  const server = emptyServer();
  const reply = (answer: Promise<string>): Promise<{ content: { type: 'text'; text: string }[]; isError?: boolean }> =>
    answer.then(
      (text) => ({ content: [{ type: 'text', text }] }),
      (error: unknown) => ({ content: [{ type: 'text', text: secrets.redact(messageOf(error)) }], isError: true }),
    );

  async function search(command: string): Promise<string> {
    const outcome = await searchOnce(command, await searched());
    const flaw = 'void' in outcome ? outcome.void : outcome.doubt;
    if (flaw !== undefined || 'void' in outcome) throw new Error(`That search proves nothing. ${flaw}`);
    const [open, close] = command.includes('`') ? ['`` ', ' ``'] : ['`', '`'];
    const narrow = outcome.inAnyCase ? [`With case ignored, it gives ${hits(outcome.inAnyCase.count)}.`] : [];
    return [
      `${open}${command}${close} → ${hits(outcome.count)}`,
      ...narrow,
      ...outcome.lines.map((line) => secrets.redact(line)),
    ].join('\n');
  }

  server.registerTool(
    'search',
    {
      description: `Searches ${code} as the engine would. The first line of the answer is a receipt, ready to paste into a spec. The first hits follow.`,
      inputSchema: {
        command: z.string().describe("grep, rg, git grep, find -name or sed -n, such as: grep -rniE 'expir' src/"),
      },
      annotations,
    },
    ({ command }) => reply(search(command.trim())),
  );
  if (site) {
    server.registerTool(
      'schema',
      {
        description: "Lists the tables of the development site's database, or gives one table's definition.",
        inputSchema: { table: z.string().optional() },
        annotations,
      },
      ({ table }) => reply(site.schema(table)),
    );
    server.registerTool(
      'query',
      {
        description:
          "Runs one SELECT on the development site's database. Secrets, and people's names and addresses, are masked.",
        inputSchema: { sql: z.string() },
        annotations,
      },
      ({ sql }) => reply(site.query(sql)),
    );
  }
  return server;
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { emptyServer, toolServer } from '../../adapters/mcp/tools';
import { addHookTools } from '../../app/hook/mcp-tools';
import { secretsOf } from '../../app/session';
import { openSiteReader, PrivateWords } from '../../app/sites';
import { projectFolderOf } from '../../lint/discover';
import { openReferences } from '../../lint/project';
import { CONFIG_FILE } from '../../model/layout';
import { diskTree } from '../../repo/disk-tree';
import { openConfiguredProject } from '../../app/run/inputs';

async function configuredServer(): Promise<McpServer> {
  const { project, config } = await openConfiguredProject();
  const words = new PrivateWords();
  const secrets = await secretsOf(project, config, words);
  return toolServer({
    code: 'the code',
    searched: async () => ({
      config,
      code: diskTree(project, true),
      references: await openReferences(config, project),
    }),
    site: config.site && openSiteReader(project, config.site, secrets, words),
    secrets,
  });
}

export async function mcp(): Promise<void> {
  const here = process.cwd();
  const server = existsSync(join(projectFolderOf(here) ?? here, CONFIG_FILE))
    ? await configuredServer()
    : emptyServer();
  addHookTools(server, here);
  await server.connect(new StdioServerTransport());
}

import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { toolServer } from '../../adapters/mcp/tools';
import { secretsOf } from '../../app/session';
import { openSiteReader, PrivateWords } from '../../app/sites';
import { openReferences } from '../../lint/project';
import { diskTree } from '../../repo/disk-tree';
import { openConfiguredProject } from '../../app/run/inputs';

export async function mcp(): Promise<void> {
  const { project, config } = await openConfiguredProject();
  const words = new PrivateWords();
  const secrets = await secretsOf(project, config, words);
  await toolServer({
    code: 'the code',
    searched: async () => ({
      config,
      code: diskTree(project, true),
      references: await openReferences(config, project),
    }),
    site: config.site && openSiteReader(project, config.site, secrets, words),
    secrets,
  }).connect(new StdioServerTransport());
}

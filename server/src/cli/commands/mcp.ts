import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { toolServer } from '../../adapters/mcp/tools';
import { secretsOf } from '../../app/session';
import { locateSite } from '../../wordpress/twin/inspect';
import { PrivateWords } from '../../wordpress/twin/private-words';
import { siteReader } from '../../wordpress/twin/reader';
import { privateValues } from '../../wordpress/twin/private-values';
import { loadConfig, openReferences } from '../../lint/project';
import { diskTree } from '../../repo/disk-tree';
import { openRepository } from '../../app/run/inputs';

export async function mcp(): Promise<void> {
  const { project } = await openRepository(process.cwd());
  const { config } = await loadConfig(project);
  const words = new PrivateWords();
  const secrets = await secretsOf(project, config, words);
  const site = config.site && locateSite(project, config.site);
  await toolServer({
    code: 'the code',
    searched: async () => ({
      config,
      code: diskTree(project, true),
      references: await openReferences(config, project),
    }),
    site: site && siteReader(site, secrets, async (facts) => words.add(await privateValues(site, facts))),
    secrets,
  }).connect(new StdioServerTransport());
}

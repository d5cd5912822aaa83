import { execa } from 'execa';
import * as z from 'zod';
import manifest from '../../../../package.json';
import { parseJsonWith } from '../../adapters/runtimes/state';
import { PLUGIN_ID } from './places';

const hookSchema = z.object({
  key: z.string(),
  eventName: z.string(),
  pluginId: z.string().nullish(),
  sourcePath: z.string(),
  enabled: z.boolean(),
  trustStatus: z.string(),
  currentHash: z.string(),
});
type CodexHook = z.infer<typeof hookSchema>;

const answerSchema = z.object({
  id: z.literal('hooks'),
  result: z.object({ data: z.array(z.object({ hooks: z.array(hookSchema) })) }).optional(),
});

/** The plugin's hooks as Codex itself sees them in a project. Only its app server tells whether they are trusted. */
export async function codexHooks(program: string, project: string, env?: NodeJS.ProcessEnv): Promise<CodexHook[]> {
  const server = execa(program, ['app-server'], { env, extendEnv: !env, timeout: 30_000, reject: false });
  const requests = [
    { id: 'start', method: 'initialize', params: { clientInfo: { name: manifest.name, version: manifest.version } } },
    { method: 'initialized' },
    { id: 'hooks', method: 'hooks/list', params: { cwds: [project] } },
  ];
  server.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
  for await (const line of server) {
    const answer = parseJsonWith(line, answerSchema);
    if (!answer) continue;
    server.stdin.end();
    if (!answer.result) break;
    return answer.result.data.flatMap(({ hooks }) => hooks).filter(({ pluginId }) => pluginId === PLUGIN_ID);
  }
  throw new Error('Codex did not list its hooks. Look at /hooks in `codex`.');
}

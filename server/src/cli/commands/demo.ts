import { createDemo } from '../../app/init/demo';
import { run } from './run';

export async function demo(options: { json?: boolean; detach?: boolean }): Promise<void> {
  const { project, request } = await createDemo();
  // With --json, standard output holds the result alone.
  (options.json ? console.error : console.log)(`A customer asks a small invoice program for an overdue report.
The agent is scripted: no model, key or network is used. The gates are real.
Watch them catch its false claim at scope, and its hollow check at verify.
The sample's repository: ${project}
`);
  await run(request, { ...options, cwd: project });
}

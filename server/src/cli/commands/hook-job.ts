import { json } from 'node:stream/consumers';
import { doJob } from '../../app/hook/do-job';
import type { Job } from '../../app/hook/job';

export async function hookJob(): Promise<void> {
  console.log(JSON.stringify(await doJob((await json(process.stdin)) as Job)));
}

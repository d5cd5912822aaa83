import { until } from '../support/until';

/** Plays a Gitea Actions runner that runs nothing: it takes the next job, and reports that it failed with this log. */
export async function failNextJob(url, registrationToken, lines) {
  let headers = { 'content-type': 'application/json' };
  const call = async (method, body) => {
    const address = `${url}/api/actions/runner.v1.RunnerService/${method}`;
    const response = await fetch(address, { method: 'POST', headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method}: ${await response.text()}`);
    return response.json();
  };
  const { runner } = await call('Register', { name: 'scripted', token: registrationToken, labels: ['linux'] });
  headers = { ...headers, 'x-runner-uuid': runner.uuid, 'x-runner-token': runner.token };
  const { id } = await until(async () => (await call('FetchTask', {})).task);
  const time = new Date().toISOString();
  await call('UpdateLog', { taskId: id, index: 0, rows: lines.map((content) => ({ time, content })), noMore: true });
  await call('UpdateTask', { state: { id, result: 'RESULT_FAILURE', stoppedAt: time } });
}

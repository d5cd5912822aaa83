import assert from 'node:assert/strict';
import { scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';
import { withBoard } from './race';
import { deliver, refuses, signedIn, startSmtp, succeeds } from './support';

const [ANN, BO, CY] = ['ann@one.example', 'bo@two.example', 'cy@three.example'];
const DOCS = 'https://maker.example/shout';

describe('notify-requesters, by a real SMTP server', () => {
  let smtp, project;
  const recipients = () => smtp.received.map(({ to }) => to.join()).sort();
  beforeEach(async () => {
    smtp = await startSmtp();
    project = signedIn(scriptedProject({ config: { notices: smtp.notices } }), smtp.env);
    project.repo.write({
      '.lineclear/requests/shout.md': `---\nFrom: Ann <${ANN}>\n---\n# Shout\n\nMy friend is di@four.example.`,
      '.lineclear/requesters/shout.csv': `\uFEFFName;E-mail\r\n\r\nBo;"${BO}"\r\nAnn;${ANN.toUpperCase()}\r\nCy;${CY}\r\n`,
    });
    await withBoard(project, (parts) => deliver(parts, 'shout', 'Shout\r\nBcc: eve@five.example'));
  });
  afterEach(() => smtp.stop());

  it("sends each requester one message of their own, and only on a person's word", async () => {
    await refuses(project, ['notify-requesters', 'shout', '--send'], /is pr_opened/);
    await succeeds(project, 'done', 'shout', '--release', '2.4.0', '--docs', DOCS);
    assert.match(await succeeds(project, 'notify-requesters'), /Greeter 2\.4\.0[^]*Nothing was sent/);
    const { messages, drafts } = await project.json(['notify-requesters']);
    assert.ok(messages > 0 && drafts.includes('Greeter 2.4.0'), drafts);
    const env = { LINECLEAR_SMTP_PASSWORD: 'another' };
    await refuses(project, ['notify-requesters', '--send'], /cannot be used.*Wrong password/, { env });
    assert.deepEqual(smtp.received, []);

    await Promise.all([1, 2].map(() => project.cli(['notify-requesters', '--send'])));
    assert.match(await succeeds(project, 'notify-requesters', '--send'), /nobody left to tell/);
    assert.deepEqual(recipients(), [ANN, BO, CY]);
    for (const { to, text } of smtp.received) {
      assert.deepEqual(
        [ANN, BO, CY].filter((address) => text.includes(address)),
        to,
      );
      assert.ok(text.includes('2.4.0') && text.includes(DOCS));
    }
  });

  itInFull('tries a refused address again, and one that may have had it only when told to', async () => {
    await succeeds(project, 'done', 'shout');
    const send = (...more) => project.cli(['notify-requesters', 'shout', '--send', ...more]);
    assert.match((await send()).stdout, /name the version/);
    smtp.refused.add(ANN);
    smtp.dropped.add(BO);
    const first = await send('--release', '2.4');
    assert.deepEqual([first.exitCode, recipients()], [1, [BO, CY]]);
    smtp.refused.clear();
    smtp.dropped.clear();
    assert.match((await send('--release', '2.4')).stdout, /bo@two\.example was cut short/);
    assert.deepEqual(recipients(), [ANN, BO, CY]);
    await send('--release', '2.4', '--resend-unsure');
    assert.deepEqual(recipients(), [ANN, BO, BO, CY]);
  });

  itInFull('is looked at by doctor, which also finds an address that was committed', async () => {
    project.repo.commit();
    const { stdout } = await project.cli(['doctor']);
    assert.match(stdout, /FAIL +board: .*shout\.csv and 1 more hold an e-mail address[^]*ok +mail: /);
  });
});

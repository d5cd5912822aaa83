import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkAnswer } from '../../server/src/app/triage/answer';
import { tempFolder, writeFiles } from '../support/repo';
import { scriptedProject } from '../support/scripted';
import { itInFull } from '../support/table';
import { refuses, rowsOf, shortlist, statesOf, succeeds } from './support';

const files = {
  '.lineclear/requests/loud.md': '---\nvotes: 7\n---\n# Louder, please\n\nWrite to me at ann@customer.example.\n',
  '.lineclear/requests/whisper.md': '\uFEFF---\r\nVoters: [a@one.example, B@two.example]\r\n---\r\n# Whisper\r\n',
  '.lineclear/requests/empty.md': '\n',
};
const HONEST = shortlist(['shout', 7, 'loud'], ['whisper', 2]);
const projectWith = (...triage) => scriptedProject({ files, script: { triage } });

describe('triage', () => {
  itInFull('ranks the open requests, picks none, and leaves the repository as it was', async () => {
    const say = `Here it is:\n\`\`\`json\n${HONEST}\n\`\`\``;
    const project = projectWith({ say, hears: ['Louder', '"votes":7'], neverHears: ['.example', '"empty"'] });
    const printed = await succeeds(project, 'triage');
    assert.match(printed, /2 of 3 open requests.*scripted[^]* 1\. shout: .*\n +score 90; 7 votes.*also asked in loud/);
    const rows = await rowsOf(project);
    assert.deepEqual(Object.keys(rows), ['shout', 'whisper', 'loud', 'empty']);
    assert.deepEqual([rows.whisper.triage.rank, rows.whisper.triage.reasons], [2, ['Many want whisper.']]);
    assert.match(rows.empty.reason, /is empty/);
    assert.ok(Object.values(rows).every(({ state }) => state === 'open'));

    await refuses(project, ['pick', 'shout', 'shuot'], /no request "shuot"/);
    assert.equal((await statesOf(project)).shout, 'open');
    await succeeds(project, 'pick', 'loud', 'whisper');
    project.setScript({ triage: [{ say: shortlist(['shout', 0]), neverHears: ['Louder'] }] });
    assert.equal((await project.json(['triage'])).considered, 1);
    assert.deepEqual(Object.keys(await rowsOf(project)).slice(2), ['whisper', 'loud']);
    assert.equal(project.repo.git('status', '--porcelain', '--ignored'), '');
  });

  it("cannot open the working tree's addresses from the sandbox", async () => {
    const project = scriptedProject({ config: { sandbox: true } });
    project.repo.write({ '.lineclear/requesters/shout.txt': 'ann@customer.example', 'notes.txt': 'customer.example' });
    const sh = `test -f src/greet.js; test -z "$(grep -rls customer.example . ${project.cwd})"`;
    project.setScript({ triage: [{ sh, say: shortlist(['shout', 1]) }] });
    await succeeds(project, 'triage');
  });

  it('sends back an invented id and a wrong count, with the true one', async () => {
    const hears = ['"ghost" is not one of', '7 votes on the board, not 70'];
    const project = projectWith({ say: shortlist(['loud', 70], ['ghost', 1]) }, { say: HONEST, hears });
    assert.equal((await project.json(['triage'])).shortlist[0].votes, 7);
  });

  for (const [what, turn, expected] of [
    ['keeps inventing', { say: shortlist(['ghost', 1]) }, [1, 'blocked', 'shortlist']],
    ['writes a file', { say: HONEST, files: { 'notes.md': 'x' } }, [1, 'blocked', 'read-only']],
    ['has an outage', { exit: 75 }, [3, 'waiting', null]],
  ]) {
    itInFull(`keeps no shortlist from an agent that ${what}`, async () => {
      const project = projectWith(turn);
      const { exitCode, status, gate } = await project.json(['triage']);
      assert.deepEqual([exitCode, status, gate], expected);
      assert.equal((await rowsOf(project)).shout.triage, null);
    });
  }

  it('refuses an answer that is ambiguous, too long or counts a request twice', () => {
    const votes = new Map([...'abcdefghijk'].map((id) => [id, 1]));
    for (const [text, finding] of [
      ['Take a.', /exactly one/],
      [shortlist(['a', 1]) + shortlist(['b', 1]), /exactly one/],
      [shortlist(['a', 2, 'b'], ['b', 1]), /more than once/],
      [shortlist(...votes), /11 entries/],
      ['{ "shortlist": [{ "id": "a", "score": 9, "reasons": "x" }] }', /votes/],
    ])
      assert.match(checkAnswer(text, votes).findings.join(), finding);
  });

  itInFull('shows every one of 5,000 requests to the agent, in prompts of a bounded size', async () => {
    const prompts = tempFolder('prompts');
    // A scripted agent that ranks by votes.
    const agent = `const prompt = fs.readFileSync(0, 'utf8');
      fs.writeFileSync(${JSON.stringify(prompts)} + '/' + process.pid, prompt);
      const cards = prompt.match(/^{"id".*/gm).map((line) => JSON.parse(line)).sort((a, b) => b.votes - a.votes);
      console.log(JSON.stringify({ shortlist: cards.slice(0, 10).map(({ id, votes }) => ({ id, votes, score: votes / 50, reasons: 'Votes.' })) }));`;
    const runtimes = { default: { kind: 'command', command: [process.execPath, '-e', agent], vendor: 'scripted' } };
    const project = scriptedProject({ config: { runtimes } });
    const request = (n) => `---\nvotes: ${n}\n---\n# Feature ${(n * 7919) % 5000}\n\n${'Please add it. '.repeat(60)}`;
    const many = Array.from({ length: 4999 }, (_, n) => [`r${n + 1}.md`, request(n + 1)]);
    writeFiles(join(project.cwd, '.lineclear/requests'), Object.fromEntries(many));

    const result = await project.json(['triage']);
    assert.equal(result.considered, 5000);
    assert.deepEqual(
      result.shortlist.map(({ id }) => id),
      Array.from({ length: 10 }, (_, n) => `r${4999 - n}`),
    );
    const texts = readdirSync(prompts).map((name) => readFileSync(join(prompts, name), 'utf8'));
    assert.ok(texts.every(({ length }) => length < 130_000));
    assert.equal(new Set(texts.join('\n').match(/^{"id":"\w+"/gm)).size, 5000);
    assert.match(await succeeds(project, 'requests'), /4970 more are open/);
  });
});

// A small project, and a conversation with `lineclear hook` in it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { allowProject } from '../../server/src/app/hook/place';
import { lineclear } from './cli';
import { makeRepo, tempFolder } from './repo';
import { FILES } from './sample';

export const PROJECT = {
  ...FILES,
  'src/tidy.js': 'function trimName(name) {\n  return name.trim();\n}\nmodule.exports = (name) => trimName(name);\n',
  '.lineclear/config.yml': 'version: 1\nbase: main\nsource: [src]\ntests: node --test test/\n',
};
export const BROKEN = { 'src/formats/plain.js': 'module.exports = (text) => text + "!";\n' };
export const FALSE_PLAN = '# Plan\n\nNothing calls `trimName`, so we can change it freely.\n';

export function conversationIn(files = PROJECT) {
  const repo = makeRepo(files);
  const state = join(tempFolder('state'), 'state');
  const env = { LINECLEAR_HOME: state };
  async function send(name, fields = {}, more = {}) {
    const input = JSON.stringify({ session_id: 'one', cwd: repo.root, hook_event_name: name, ...fields });
    const { stdout, stderr, exitCode } = await lineclear(['hook'], { input, env: { ...env, ...more } });
    assert.deepEqual([exitCode, stderr], [0, '']);
    return JSON.parse(stdout || '{}');
  }
  return {
    ...repo,
    state,
    env,
    send,
    prompt: () => send('UserPromptSubmit'),
    stop: (words = 'Done.', more = {}) => send('Stop', { last_assistant_message: words }, more),
    /** As `init` does, without its survey of the project. */
    allow() {
      const before = process.env.LINECLEAR_HOME;
      process.env.LINECLEAR_HOME = state;
      allowProject(repo.root, { sandbox: true });
      if (before === undefined) delete process.env.LINECLEAR_HOME;
      else process.env.LINECLEAR_HOME = before;
      return this;
    },
  };
}

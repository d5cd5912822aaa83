import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { PROGRAM } from '../support/cli';
import { conversationIn, PROJECT } from '../support/conversation';
import { writeFiles } from '../support/repo';
import { median, report, time } from './clock';

const SCRIPT = fileURLToPath(new URL('../../plugin/hook.sh', import.meta.url));
const CALLS = 20;

/** The hook with nothing changed, as the plugin starts it, against `node -e 0`. */
export async function run() {
  for (const count of [10, 3000]) {
    const files = Array.from({ length: count }, (_, index) => [`src/${index % 50}/${index}.js`, `// ${index}\n`]);
    const { root, state, env, git, write, prompt } = conversationIn({
      ...PROJECT,
      ...Object.fromEntries(files),
    }).allow();
    writeFiles(state, {
      'hook-program.sh': `run '${process.execPath}' '${PROGRAM.replace(/lineclear\.js$/, 'hook.cjs')}'\n`,
    });
    write({ 'src/mine.js': "// The person's uncommitted work.\n" });
    await prompt();
    // Git reads each file that is as new as its index.
    await new Promise((resolve) => setTimeout(resolve, 1100));
    git('status');

    const events = ['UserPromptSubmit', 'Stop'].map((name) =>
      JSON.stringify({ session_id: 'one', cwd: root, hook_event_name: name }),
    );
    const calls = (program, args) =>
      time(() => {
        for (let call = 0; call < CALLS; call++) {
          const options = { env: { PATH: process.env.PATH, ...env }, input: events[call % 2] };
          const { stdout } = spawnSync(program, args, options);
          if (stdout.length > 0) throw new Error(`The hook said ${stdout}`);
        }
      }).then(({ wall, cpu }) => ({ wall: wall / CALLS, cpu: cpu / CALLS }));
    const [ours, bare] = [[], []];
    for (let round = 0; round < 5; round++) {
      ours.push(await calls('sh', [SCRIPT]));
      bare.push(await calls(process.execPath, ['-e', '0']));
    }
    report(`A prompt or a stop with nothing changed, ${count} files`, median(ours), median(bare), 2);
  }
}

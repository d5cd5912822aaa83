// A whole run, with an agent that answers at once, against the least work that any proof would need.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { tempFolder, writeFiles } from '../support/repo';
import { CHECKS, FEATURE } from '../support/sample';
import { scriptedProject } from '../support/scripted';

const WORDPRESS = process.env.LINECLEAR_BENCH_TREE ?? '/usr/share/wordpress';
const COMMANDS = {
  setup: 'mkdir -p out && cp package.json out/',
  static: 'node --check src/registry.js',
  tests: 'node --test',
};
const SLOW_TEST =
  "require('node:test')('takes ten seconds', () => require('node:timers/promises').setTimeout(10_000));\n";

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** One clone; `setup`, `static` and `tests` on the base and on the head; each check four times. */
function baseline(root) {
  const cwd = join(tempFolder(), 'clone');
  const commands = () => Object.values(COMMANDS).forEach((command) => execaSync(command, { cwd, shell: true }));
  execaSync('git', ['clone', '-q', root, cwd]);
  commands();
  writeFiles(cwd, { ...FEATURE, ...CHECKS });
  commands();
  for (const check of Object.keys(CHECKS)) for (let time = 0; time < 4; time++) execaSync('node', [check], { cwd });
}

export async function run() {
  for (const sandbox of [true, false]) {
    const project = scriptedProject({ config: { ...COMMANDS, sandbox }, files: { 'test/slow.test.js': SLOW_TEST } });
    cpSync(WORDPRESS, join(project.cwd, 'wordpress'), {
      recursive: true,
      dereference: true,
      filter: (path) => !path.endsWith('wp-config.php'),
    });
    project.repo.commit();
    const files = project.repo.git('ls-files').split('\n').length;
    const least = await seconds(() => baseline(project.cwd));
    for (const [which, most] of Object.entries({ first: 1.3, second: 0.65 })) {
      const ours = await seconds(async () => {
        const { status, reason } = await project.run();
        if (status !== 'pr_opened') throw new Error(reason);
      });
      project.repo.git('branch', '-q', '-D', 'lineclear/shout');
      const times = `${ours.toFixed(1)} s against ${least.toFixed(1)} s`;
      console.log(
        `A ${which} run on ${files} files, sandbox ${sandbox ? 'on' : 'off'}: ${times}, ratio ${(ours / least).toFixed(2)} (at most ${most})`,
      );
    }
  }
}

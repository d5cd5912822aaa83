import { copyFileSync, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BaseResults } from '../../engine/ports';
import { git } from '../../repo/git';
import { openRecorder } from '../exec/capture';
import { projectShelf } from './project-shelf';
import { keyOf } from './setup-key';
import type { KeptSetups, SetupOptions } from './setups';

const MOST_RESULTS = 40;
const OUTPUT = 'output.log';

/** What the project's commands gave on a base, kept for the runs that have the same files, config and programs. */
export function createBaseResults(options: SetupOptions, setups: KeptSetups, record: string): BaseResults {
  const { store, shell, config, base, project } = options;
  const shelf = projectShelf<unknown>(project, 'results', MOST_RESULTS);
  const { tests, test_report, known_failures, static: commands } = config;
  let common: Promise<unknown[]> | undefined;

  async function keyFor(name: string): Promise<string> {
    common ??= Promise.all([
      git(['rev-parse', `${base}^{tree}`], { cwd: store.repository.root }),
      setups.entryKeyOf(base),
      shell.machineKey(),
    ]);
    return keyOf(name, await common, { tests, test_report, known_failures, commands });
  }

  return {
    has: async (name) => (await shelf.find(await keyFor(name))) !== undefined,
    async recall<Value>(name: string) {
      const entry = await shelf.find(await keyFor(name));
      if (!entry) return undefined;
      const recorder = openRecorder(record, `earlier-${name}`);
      recorder.close();
      // Another run may have removed it since.
      return copyFile(join(entry.folder, OUTPUT), recorder.outputFile).then(
        () => ({ value: entry.value as Value, capture: recorder.name }),
        () => undefined,
      );
    },
    async keep(name, value, capture) {
      const key = await keyFor(name);
      await shelf.add((folder) => {
        copyFileSync(join(record, capture), join(folder, OUTPUT));
        return { key, value, bytes: statSync(join(folder, OUTPUT)).size };
      });
    },
    async forget(name) {
      if (name !== undefined) return shelf.forget(await keyFor(name));
      await Promise.all([shelf.forget(), setups.forget()]);
    },
  };
}

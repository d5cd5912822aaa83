import { randomUUID } from 'node:crypto';
import { git, FETCH_OBJECTS_ONLY, PUSH_REF_ONLY } from '../../repo/git';
import { ORIGIN_ALIAS, type OriginGit } from '../hosting/origin';
import type { Ledger, LedgerEntry } from './backend';
import { sha256 } from '../../system/text';

const AUTHOR = ['-c', 'user.name=Lineclear', '-c', 'user.email=lineclear@example.invalid'];

/**
 * An entry is the message of an empty commit, pushed to `refs/lineclear/<collection>/<key>/<step>`. The push is never forced,
 * so the forge lets exactly one create each ref. These are no branches or tags: no clone fetches them, and no CI starts.
 * `folder` leads from the repository's root to the project. Each project has collections of its own, and so its own queue.
 */
export function refLedger(cwd: string, origin: OriginGit, folder: string): Ledger {
  const own = folder && `/in-${sha256(folder).slice(0, 12)}`;
  const namespace = `refs/lineclear${own}`;

  async function refs(pattern: string): Promise<[commit: string, ref: string][]> {
    const listing = await origin('read the board from', ['ls-remote', '--refs', ORIGIN_ALIAS, pattern]);
    return listing
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split('\t') as [string, string]);
  }

  return {
    async read(collection, only) {
      const last = new Map<string, { step: number; commit: string; ref: string }>();
      for (const [commit, ref] of await refs(`${namespace}/${collection}/${only ?? '*'}/*`)) {
        const [, key, step] = /^\/\w+\/(\w+)\/(\d+)$/.exec(ref.replace(namespace, '')) ?? [];
        if (key && Number(step) > (last.get(key)?.step ?? 0)) last.set(key, { step: Number(step), commit, ref });
      }
      if (last.size === 0) return new Map();
      const wanted = [...last.values()];
      const input = wanted.map(({ commit }) => `${commit}\n`).join('');
      const known = (await git(['cat-file', '--batch-check'], { cwd, input })).split('\n');
      const missing = wanted.filter((_, index) => known[index]?.endsWith('missing')).map(({ ref }) => `${ref}\n`);
      // No local ref is written, so the user's refs stay as they were, and runners never wait for each other's locks.
      if (missing.length > 0)
        await origin(
          'read the board from',
          ['fetch', ...FETCH_OBJECTS_ONLY, '--stdin', ORIGIN_ALIAS],
          missing.join(''),
        );
      const log = ['rev-list', '--no-walk', '--stdin', '--encoding=UTF-8', '--format=%s'];
      const lines = await git(log, { cwd, input });
      const messages = new Map(
        [...lines.matchAll(/^commit (\w+)\n([^\n]*)/gm)].map(([, commit, json]) => [commit, json]),
      );
      return new Map(
        [...last].map(([key, { commit }]) => [key, JSON.parse(messages.get(commit) ?? '') as LedgerEntry]),
      );
    },

    async append(collection, key, entry) {
      const ref = `${namespace}/${collection}/${key}/${entry.step}`;
      const tree = await git(['mktree'], { cwd, input: '' });
      // The random id makes each commit unique. Two pushes of the same commit would both succeed.
      const input = `${JSON.stringify(entry)}\n\n${randomUUID()}\n`;
      const commit = await git([...AUTHOR, '-c', 'i18n.commitEncoding=UTF-8', 'commit-tree', '--no-gpg-sign', tree], {
        cwd,
        input,
      });
      for (let tried = 1; ; tried++) {
        try {
          await origin(`push ${ref} to`, ['push', ...PUSH_REF_ONLY, ORIGIN_ALIAS, `${commit}:${ref}`]);
          return true;
        } catch (error) {
          // The forge words a lost race in several ways, and a push whose reply was lost may have arrived.
          const [holder] = await refs(ref);
          if (holder) return holder[0] === commit;
          if (tried === 2) throw error;
        }
      }
    },
  };
}

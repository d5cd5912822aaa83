import { join } from 'node:path';
import { openSession } from '../../server/src/app/session';
import { subjectFor, treeOf } from '../../server/src/engine/subject';
import { parseConfig } from '../../server/src/model/config';
import { parseSpec } from '../../server/src/model/spec';
import { makeRepo, tempFolder } from './repo';

process.env.LINECLEAR_HOME = tempFolder('state');

/**
 * What a gate is given, on real git and real processes, for the request `feature`.
 * `head` is files to write over `base` (null removes one), or a function that changes the repository.
 * With no `head`, the head is the base, as in preflight. `untracked` files are written after both commits.
 */
export async function subjectOf({ base, head, config: yaml = '', spec, waived = [], untracked = {} }) {
  const repo = makeRepo(base);
  if (typeof head === 'function') head(repo);
  const files = { ...(typeof head === 'object' && head), ...(spec && { '.lineclear/specs/feature.md': spec }) };
  const commit = head || spec ? repo.commit(files) : repo.first;
  repo.write(untracked);

  const defaults = { version: 1, tests: 'none', sandbox: false };
  const unset = Object.entries(defaults).filter(([key]) => !new RegExp(`^${key}:`, 'm').test(yaml));
  const { config, flaws } = parseConfig([...unset.map((entry) => entry.join(': ')), yaml].join('\n'));
  if (!config) throw new Error(JSON.stringify(flaws));

  const record = tempFolder('record');
  const repository = { root: repo.root, prefix: '' };
  const signal = new AbortController().signal;
  const { ports } = await openSession({ project: repo.root, repository, config, base: repo.first, record, signal });
  const request = spec && { id: 'feature', spec: parseSpec(spec).spec };
  const subject = await subjectFor({ config, ports, record, base: treeOf(ports, repo.first) }, commit, request, waived);
  return { ...subject, repo, capturePath: (name) => join(record, name) };
}

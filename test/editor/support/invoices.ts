import { readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { makeRepo, tempFolder } from '../../support/repo';
import { ROOT } from './profile';

const DEMO = join(ROOT, 'server/templates/demo');

/** The demo's sample, with no pipeline. */
export function makeInvoices() {
  const sample = globSync('**', { cwd: join(DEMO, 'sample') });
  const repo = makeRepo(Object.fromEntries(sample.map((path) => [path, readFileSync(join(DEMO, 'sample', path))])));
  // The pictures show the folder's name. The link is for the repository's own helpers.
  const root = join(tempFolder(), 'invoices');
  renameSync(repo.root, root);
  symlinkSync(root, repo.root);
  return { ...repo, root };
}

/** What customers asked for, and this machine's scripted agents, laid over the config that set-up wrote. */
export function weekFiles(profile) {
  const command = [process.execPath, join(ROOT, 'test/editor/support/agent.mjs'), DEMO, profile.folder];
  const scripted = (vendor) => ({ kind: 'command', command, vendor });
  const request = (votes, text) => `---\nvotes: ${votes}\n---\n${text}`;
  return {
    '.lineclear/requests/overdue-report.md': request(14, readFileSync(join(DEMO, 'request.md'), 'utf8')),
    '.lineclear/requests/csv-export.md': request(6, '# Export a report as CSV\n\nFor my accountant.\n'),
    '.lineclear/requests/currencies.md': request(9, '# Invoice in several currencies\n\nSome pay in dollars.\n'),
    '.lineclear/config.local.yml': JSON.stringify({
      attempts: 2,
      sandbox: false,
      runtimes: { default: scripted('scripted-builder'), review: scripted('scripted-reviewer') },
    }),
  };
}

// docs/architecture.md gives the reasons for these rules.

/** The folders of server/src, from the bottom up. Each imports only from the rows above its own. */
const LAYERS = [
  ['system'],
  ['workflows'],
  ['record'],
  ['view', 'model'],
  ['languages', 'guidance'],
  ['repo'],
  ['lint'],
  ['lsp', 'engine'],
  ['gates'],
  ['adapters'],
  ['wordpress'],
  ['app'],
  ['cli'],
];

/** The same inside engine/. */
const ENGINE_LAYERS = [
  ['ports', 'site', 'guards', 'hosted/port', 'outage', 'disk', 'pinned', 'answers', 'decide'],
  ['gate', 'journal', 'subject', 'run', 'setup-outage'],
  ['report', 'check-suite', 'author', 'forbidden-changes', 'stamp'],
  ['screenshots'],
  ['hosted(?!/port)', 'stages'],
  ['briefing', 'repository', 'answered', 'run-gate'],
  ['try-gates'],
  ['ask'],
  ['drive'],
];

const within = (folder, names) => `^server/src/${folder}(${names.join('|')})(/|\\.ts$)`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** Rules that keep each row from the rows after it, and, unless `sideways`, each folder from its row's others. */
function oneWay(folder, rows, sideways) {
  return rows.flatMap((row, index) =>
    row.flatMap((name) => {
      const closed = [...(sideways ? [] : row.filter((other) => other !== name)), ...rows.slice(index + 1).flat()];
      if (closed.length === 0) return [];
      return forbid(
        `${folder}${name}-imports-one-way`,
        { path: within(folder, [name]) },
        { path: within(folder, closed) },
      );
    }),
  );
}

module.exports = {
  forbidden: [
    ...oneWay('', LAYERS, false),
    ...oneWay('engine/', ENGINE_LAYERS, true),
    forbid('only-cli-starts-lsp', { pathNot: within('', ['lsp', 'cli']) }, { path: within('', ['lsp']) }),
    forbid('server-knows-no-client', { path: '^server/' }, { path: '^client/' }),
    forbid(
      'client-reads-only-records',
      { path: '^client/src/' },
      { path: '^server/src/', pathNot: within('', ['system', 'workflows', 'record', 'view']) },
    ),
    forbid(
      'gates-take-no-step-of-the-engine',
      { path: '^server/src/gates/' },
      { path: within('engine/', ['ask', 'answered', 'decide', 'drive', 'run-gate', 'try-gates', 'stages', 'hosted/(push|publish|commit)']) },
    ),
    forbid(
      'a-gate-folder-imports-no-other',
      // `mutants` runs the tests and the checks as their own gates do.
      { path: '^server/src/gates/([^/]+)/', pathNot: '^server/src/gates/mutants/' },
      { path: '^server/src/gates/([^/]+/|[^/]+\\.gate\\.ts$)', pathNot: '^server/src/gates/($1|reach)/' },
    ),
    forbid(
      'wordpress-through-its-registry',
      { path: '^server/src/', pathNot: '^server/src/(wordpress/|app/sites\\.ts$|cli/commands/site)' },
      { path: '^server/src/wordpress/' },
    ),
    forbid('no-cycles', {}, { circular: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};

/** Each layer of the server, and the layers that it may import. docs/architecture.md gives the reasons. */
const layers = {
  record: [],
  model: ['record'],
  guidance: ['record', 'model'],
  repo: ['record', 'model'],
  lint: ['record', 'model', 'repo'],
  lsp: ['record', 'model', 'repo', 'lint'],
  engine: ['record', 'model', 'repo', 'lint', 'guidance'],
  adapters: ['record', 'model', 'repo', 'lint', 'guidance', 'engine'],
  site: ['record', 'model', 'repo', 'guidance', 'engine', 'adapters'],
};

module.exports = {
  forbidden: [
    ...Object.entries(layers).map(([layer, allowed]) => ({
      name: `${layer}-imports-one-way`,
      severity: 'error',
      from: { path: `^server/src/${layer}/` },
      to: { path: '^(server|client)/src/', pathNot: `^server/src/(${[layer, ...allowed].join('|')})/` },
    })),
    {
      name: 'client-reads-only-records',
      severity: 'error',
      from: { path: '^client/src/' },
      to: { path: '^server/src/', pathNot: '^server/src/record/' },
    },
    {
      name: 'wordpress-through-its-registry',
      severity: 'error',
      from: { path: '^server/src/', pathNot: '^server/src/(wordpress/|app/sites\\.ts$|cli/commands/site)' },
      to: { path: '^server/src/wordpress/' },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};

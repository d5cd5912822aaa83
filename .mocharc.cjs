const named = process.argv.some((argument) => argument.endsWith('.test.ts'));

module.exports = {
  import: 'tsx',
  spec: named ? [] : ['test/*/*.test.ts'],
  parallel: !named,
  jobs: 3,
  reporter: './test/support/reporter.cjs',
  timeout: 300_000,
  slow: 10_000,
  'forbid-only': true,
  'forbid-pending': true,
  'fail-zero': true,
};

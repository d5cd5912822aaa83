const named = process.argv.some((argument) => argument.endsWith('.test.ts'));

module.exports = {
  import: 'tsx',
  spec: named ? [] : ['test/*/*.test.ts'],
  reporter: './test/support/reporter.cjs',
  timeout: 120_000,
  slow: 10_000,
  'forbid-only': true,
  'forbid-pending': true,
  'fail-zero': true,
};

const { reporters } = require('mocha');

/** Mocha's own listing, ending in the one line that CI reads. That line counts every failure that the exit code does. */
module.exports = class Totals extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    runner.once('end', () => {
      // `fail-zero` reports no failed test, and in a parallel run it judges each file alone.
      const empty = runner.failures - this.stats.failures;
      if (empty > 0) console.log(`Test files with no test to run: ${empty}. Each needs one that is not \`itInFull\`.`);
      console.log(`${this.stats.passes} passed, ${runner.failures} failed`);
    });
  }
};

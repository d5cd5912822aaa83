/** Variables that make a runner list the tests that passed, and change nothing else. */
const NAMING: Record<string, string> = { PYTEST_ADDOPTS: '-rpfE', GOFLAGS: '-v' };

/** Leaves out those that the user passes on with a value of their own. */
export function namingVariables(theirs: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(NAMING).filter(([name]) => !theirs.includes(name)));
}

/** PHPUnit names no passing test, and takes no options from a variable. A flag is safe only where it is called directly. */
export function takesJunitFlag(command: string): boolean {
  return (
    /^(?:php )?[\w./-]*phpunit(?:\.phar)?(?: [\w ./=,:-]*)?$/.test(command) &&
    !/--log-junit|--no-logging| -- /.test(command)
  );
}

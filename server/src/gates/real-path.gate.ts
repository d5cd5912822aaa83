import { realPathGate } from './checks/real-path';
import { withChecks } from './tests/named/items';
import { namedTestsOnVariants } from './named-test-variants';
import { reuseClearVerdict } from './reuse-verdict';
import { withSpec } from './with-spec';

export default withSpec(
  reuseClearVerdict('real-path', async (subject) =>
    withChecks(subject, await namedTestsOnVariants(subject), () => realPathGate(subject)),
  ),
);

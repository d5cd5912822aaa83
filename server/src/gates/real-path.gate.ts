import { realPathGate } from './checks/real-path';
import { reuseClearVerdict } from './reuse-verdict';
import { withSpec } from './with-spec';

export default withSpec(reuseClearVerdict('real-path', realPathGate));

import { evidenceGate } from './checks/evidence';
import { reuseClearVerdict } from './reuse-verdict';
import { withSpec } from './with-spec';

export default withSpec(reuseClearVerdict('evidence', evidenceGate));

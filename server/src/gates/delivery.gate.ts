import { judgeDelivery } from './docs/delivery';
import { withSpec } from './with-spec';

export default withSpec((subject, run) => judgeDelivery(run, subject));

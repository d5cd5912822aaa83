import { cancelRun } from '../../app/run/cancel';
import { describeOutcome } from '../run/outcome';

export async function cancel(name: string): Promise<void> {
  const found = await cancelRun(name);
  console.log(`${found.state.status === 'cancelled' ? '' : 'There was nothing to cancel.\n'}${describeOutcome(found)}`);
}

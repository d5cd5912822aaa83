import { guidanceFor } from '../../app/guidance';
import { DENIED } from '../../app/init/deny-rules';

export async function guidance(
  name: string | undefined,
  options: { permissions?: boolean; wpPath?: string },
): Promise<void> {
  console.log(
    options.permissions
      ? JSON.stringify({ permissions: { deny: DENIED } }, null, 2)
      : await guidanceFor(name, options.wpPath),
  );
}

import * as z from 'zod';
import type { Place, Secrets } from '../../engine/ports';
import type { Shot } from '../../engine/site';
import { messageOf } from '../../system/errors';
import { takeScreenshot } from './browser/screen';
import { textsOf } from './notes';
import { phpFile } from './php';
import type { Twin } from './twin';

const READY = 'Ready for screenshots.';

const KEEP_SERVING = `set -e
php "$1/check.php" "$1/sign-in.php"
case $2 in '') ;; *.php) php "$1/check.php" "$2" ;; *.sh) bash -e "$2" ;; *.py) python3 "$2" ;; *) node "$2" ;; esac
echo '${READY}'
sleep 86400`;

const sessionSchema = z.object({ home: z.string(), cookies: z.array(z.record(z.string(), z.string())) });

async function browse(twin: Twin, shots: Shot[], secrets: Secrets): Promise<(Buffer | string)[]> {
  const { home, cookies } = sessionSchema.parse(twin.notes().find(({ kind }) => kind === 'session')?.data);
  const mask = (text: string): string => secrets.redact(text);
  const page = await twin.parts.browser.newPage();
  try {
    const taken: (Buffer | string)[] = [];
    for (const shot of shots) {
      const faults = (): string[] => twin.notes().flatMap((note) => textsOf([note], 'fault'));
      const before = faults().length;
      await page.signIn(cookies);
      const picture = await takeScreenshot(page, home, shot, mask).catch((error: unknown) => mask(messageOf(error)));
      taken.push(faults()[before] ?? picture);
    }
    return taken;
  } finally {
    await page.close();
  }
}

/** One round for each check that shots come after. */
export async function takeScreenshots(
  twin: Twin,
  place: Place,
  shots: readonly Shot[],
  { secrets }: { secrets: Secrets },
): Promise<(Buffer | string)[]> {
  const taken = new Map<Shot, Buffer | string | undefined>();
  for (const after of new Set(shots.map((shot) => shot.after))) {
    const some = shots.filter((shot) => shot.after === after);
    let browsing: Promise<(Buffer | string)[]> | undefined;
    let printed = '';
    const capture = await twin.run(
      {
        label: 'screenshots',
        command: ['bash', '-c', KEEP_SERVING, 'hold', phpFile('harness'), after ?? ''],
        rules: { isCheck: true },
        onOutput(chunk, _stream, end) {
          printed = printed.slice(-READY.length) + chunk.toString();
          if (browsing || !printed.includes(READY)) return;
          browsing = browse(twin, some, secrets);
          browsing.then(end, end);
        },
      },
      place,
    );
    const pictures = await browsing;
    some.forEach((shot, at) =>
      taken.set(shot, pictures?.[at] ?? `the site could not be readied for it: ${capture.tail.trim().slice(-300)}`),
    );
  }
  return shots.map((shot) => taken.get(shot) ?? '');
}

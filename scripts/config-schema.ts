// Writes media/config.schema.json from the zod schema: `npx tsx scripts/config-schema.ts`.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { configSchema } from '../server/src/model/config';

export const SCHEMA_FILE = fileURLToPath(new URL('../media/config.schema.json', import.meta.url));

export function configJsonSchema() {
  const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
  // zod counts a key whose value is preprocessed as optional, since that step would take anything.
  return { title: 'Lineclear config', ...schema, required: ['version', 'tests'] };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(SCHEMA_FILE, `${JSON.stringify(configJsonSchema(), null, 2)}\n`);

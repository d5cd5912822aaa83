import { readFileSync } from 'node:fs';

/** The model-labelled cases of one file in test/cases. */
export function casesOf(name) {
  const lines = readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), 'utf8').trim();
  return lines.split('\n').map((line) => JSON.parse(line));
}

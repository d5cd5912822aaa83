import type { Run, RunGate } from '../engine/run';
import { STAGE_GATES } from '../workflows/stages';

/** A gate that a stage names is the default export of `<name>.gate.ts`. The bundler includes every such file. */
export async function loadGates(): Promise<Run['gates']> {
  const entries = STAGE_GATES.map(async (name) => {
    const module = (await import(`./${name}.gate.ts`)) as { default: RunGate };
    return [name, module.default];
  });
  return Object.fromEntries(await Promise.all(entries)) as Run['gates'];
}

// V8 takes compiled code, Node's too, only under the flags with which it was made. So code is loaded under the usual ones.

/** Each is a flag as V8 has it by itself, and as it is wanted. */
type Tuning = readonly [usual: string, wanted: string];

/** The program's loader and its chunks each have a copy of this module. */
const tunings = ((globalThis as Record<symbol, Tuning[] | undefined>)[Symbol.for('lineclear.tunings')] ??= []);

export const setFlag = (flag: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flag);

export function tune(...[usual, wanted]: Tuning): void {
  if (!tunings.some(([, known]) => known === wanted)) tunings.push([usual, wanted]);
  setFlag(wanted);
}

export function withUsualFlags<T>(load: () => T): T {
  for (const [usual] of tunings) setFlag(usual);
  try {
    return load();
  } finally {
    for (const [, wanted] of tunings) setFlag(wanted);
  }
}

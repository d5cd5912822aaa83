/** Families of PHP's functions, as of `array_map` or `mb_strlen`. */
const PHP_FAMILY = /^(?:array|str|preg|mb|json|date|file|filter|hash|ctype|curl|random|is|ob|spl|password)_/;

let javascript: Set<string> | undefined;

/** The globals of the Node that runs Lineclear, and their members. No getter is called: some print a warning. */
function javascriptNames(): Set<string> {
  const membersOf = (value: unknown): string[] => (Object(value) === value ? Object.getOwnPropertyNames(value) : []);
  const globals = Object.entries(Object.getOwnPropertyDescriptors(globalThis)).flatMap(([name, { value }]) => [
    name,
    ...membersOf(value),
    ...(typeof value === 'function' ? membersOf((value as { prototype?: unknown }).prototype) : []),
  ]);
  return new Set(globals);
}

/** Whether a language has this name without any library. False is not certain. */
export const isBuiltIn = (name: string): boolean =>
  PHP_FAMILY.test(name) || (javascript ??= javascriptNames()).has(name);

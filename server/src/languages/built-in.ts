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

/** Common base classes of libraries, each with the public methods that it may give a class. */
const BASE_METHODS = new Map([
  ['BaseModel', /^(?:model_|parse_|schema|from_orm|update_forward_refs)|^(?:dict|json|copy|construct|validate)$/],
  ['DeclarativeBase', /^(?:metadata|registry)$/],
  ['ABC', /^register$/],
]);

/** Whether a class cannot have inherited this method from a library's base class of this name. */
export const isKnownToLack = (base: string, method: string): boolean =>
  /^test[_A-Z]/.test(method) || (!method.startsWith('_') && BASE_METHODS.get(base)?.test(method) === false);

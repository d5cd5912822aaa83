import { posix } from 'node:path';
import { messageOf } from '../../system/errors';
import { isMapping, lowerKeys } from '../yaml';
import * as z from 'zod';

export const text = z.string().trim().min(1, 'is empty. Give it a value, or remove it.');
export const path = text.refine(
  (value) => !/^(\.\.(\/|$)|\/|~(\/|$)|[a-z]:)/i.test(posix.normalize(value.replaceAll('\\', '/'))),
  'leaves the project. Give a path inside it, relative to the folder that holds `.lineclear/`.',
);
export const pattern = text.superRefine((value, context) => {
  try {
    new RegExp(value);
  } catch (error) {
    context.addIssue({ code: 'custom', message: `is not a valid pattern. ${messageOf(error)}.` });
  }
});

export const lowerCased = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);
const isNone = (value: unknown): boolean => lowerCased(value) === 'none' || value === false;

/** One value may stand for a list of one, and `none` for an empty list. */
export const toList = (value: unknown): unknown =>
  isNone(value) ? [] : [value].flat().filter((entry) => entry !== null);
export const list = <Entry extends z.ZodType>(
  entry: Entry,
  description: string,
): z.ZodDefault<z.ZodPreprocess<z.ZodArray<Entry>>> =>
  z
    .preprocess(toList, z.array(entry).meta({ type: ['array', 'string', 'null'] }))
    .default([])
    .describe(description);
export const command = (description: string): z.ZodOptional<z.ZodPreprocess<z.ZodOptional<z.ZodString>>> =>
  z
    .preprocess((value) => (isNone(value) ? undefined : value), text.optional())
    .optional()
    .describe(description);

/** Keys match in any letter case, and an empty key is one that is not set. A bare word stands for the key `main`. */
export function normalizeEntries(value: unknown, main?: string): unknown {
  const mapping = lowerKeys(main !== undefined && typeof value === 'string' ? { [main]: value } : value);
  if (!isMapping(mapping)) return mapping;
  const set = Object.entries(mapping).filter(([, entry]) => entry !== null);
  return Object.fromEntries(
    set.map(([key, entry]) => [key, key === 'kind' || key === 'target' ? lowerCased(entry) : entry]),
  );
}

export function configSection<Shape extends z.ZodRawShape>(
  shape: Shape,
  main?: string,
): z.ZodPreprocess<z.ZodObject<Shape, z.core.$strict>> {
  const object = z.strictObject(shape, {
    error: ({ code }) => (code === 'unrecognized_keys' ? Object.keys(shape).join() : undefined),
  });
  return z.preprocess(
    (value) => normalizeEntries(value, main),
    main === undefined ? object : object.meta({ type: ['object', 'string'] }),
  );
}

export const address = text
  .regex(/^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/i, 'must be an address such as `https://dev.local`, with no password.')
  .refine((url) => !/^https?:/i.test(url) || URL.canParse(url), 'is not a valid address.');

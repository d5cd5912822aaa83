import { createHash } from 'node:crypto';

/** In hexadecimal. */
export const sha256 = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export const splitWords = (text: string): string[] => text.trim().split(/\s+/);

/** In hexadecimal. The module is loaded on first use, since that takes a fifth of Node's own start. */
export const sha256 = (data: string | Buffer): string =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(data).digest('hex');

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export const splitWords = (text: string): string[] => text.trim().split(/\s+/);

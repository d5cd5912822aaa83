import { join, sep } from 'node:path';

/** A folder is within itself. */
export const isWithin = (path: string, folder: string): boolean => join(path, sep).startsWith(join(folder, sep));

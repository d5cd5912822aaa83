import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { tempFolder } from './repo';

export const PROGRAM = fileURLToPath(new URL('../../dist/lineclear.js', import.meta.url));

const home = tempFolder('home');

/** Runs the built command line with an empty environment and a HOME of the tests' own. Never rejects. */
export function lineclear(args, { env, ...options } = {}) {
  return execa(process.execPath, [PROGRAM, ...args], {
    reject: false,
    extendEnv: false,
    env: { PATH: process.env.PATH, HOME: home, LINECLEAR_HOME: `${home}/state`, ...env },
    ...options,
  });
}

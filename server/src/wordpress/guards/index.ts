import type { Guards } from '../../engine/guards';
import { languageOf } from '../../languages';
import { php } from '../../languages/php';
import { GUARD_ADVICE } from '../guidance';
import { capability, nonce, permissionCallback } from './access';
import { escaping, prepare, sanitising } from './data';

/** The gravest first. A new guard is a function from a node, and an entry here. */
const FINDERS = [permissionCallback, capability, nonce, prepare, escaping, sanitising];

export const wordpressGuards: Guards = {
  among: (nodes, path) =>
    languageOf(path) === php ? FINDERS.flatMap((find) => nodes.flatMap((node) => find(node) ?? [])) : [],
  advice: GUARD_ADVICE,
};

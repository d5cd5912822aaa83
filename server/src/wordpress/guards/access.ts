// The guards that decide who may do a thing.
import type { Guard } from '../../engine/guards';
import { ancestorsOf, fieldOf, nodesIn, type SyntaxNode } from '../../languages/syntax';
import { argumentsOf, entryOf, functionOf, guardAt, nameOf, unquoted } from './calls';

/** WordPress's own, and a plugin's wrapper that is named after them. */
const ASKS_CAPABILITY = /(^|_)user_can(_(?!not|richedit)\w+)?$|^(author_can|is_super_admin|is_user_logged_in|has_cap)$/;
const CHECKS_NONCE = /^(check_(admin|ajax)_referer|(\w+_)?verify_nonce)$/;
const ADDS_SCREEN =
  /^add_(menu|submenu|options|management|theme|plugins|users|dashboard|posts|media|links|pages|comments)_page$/;
const OPEN_TO_ALL = /^['"]\\?__return_true['"]$|(=>|\{\s*return)\s*true\s*(;\s*\})?$/i;

export const isNonceCheck = (node: SyntaxNode): boolean => CHECKS_NONCE.test(nameOf(node));

/** The capability and the callback of a call that adds a screen to wp-admin. */
function screenOf(node: SyntaxNode): { capability?: SyntaxNode; callback?: SyntaxNode } {
  const name = functionOf(node);
  const [capability, , callback] = ADDS_SCREEN.test(name)
    ? argumentsOf(node).slice(name.includes('submenu') ? 3 : 2)
    : [];
  return { capability, callback };
}

/** Whether WordPress has asked for the same capability before it calls this screen's function. No request gets past that. */
function repeatsItsScreen(check: SyntaxNode): boolean {
  const [asked, ...more] = argumentsOf(check);
  const ancestors = ancestorsOf(check);
  const own = ancestors.find(({ role }) => role === 'function');
  const name = fieldOf(own, 'name')?.text;
  if (!asked || more.length > 0 || !own) return false;
  return nodesIn(ancestors.at(-1) ?? check)
    .map(screenOf)
    .some(
      ({ capability, callback }) =>
        capability?.text === asked.text &&
        callback !== undefined &&
        (callback === own || nodesIn(callback).some((node) => unquoted(node).replace(/^.*[\\:]/, '') === name)),
    );
}

export function capability(node: SyntaxNode): Guard | undefined {
  if (ASKS_CAPABILITY.test(nameOf(node)))
    return repeatsItsScreen(node) ? undefined : guardAt(node, 'capability check', 'true');
  const call = node.parent?.parent?.parent;
  if (!call || screenOf(call).capability !== node || /^(read|exist)$/.test(unquoted(node))) return undefined;
  return guardAt(node, "screen's capability", "'exist'");
}

export const nonce = (node: SyntaxNode): Guard | undefined =>
  isNonceCheck(node) ? guardAt(node, 'nonce check', '1') : undefined;

export function permissionCallback(node: SyntaxNode): Guard | undefined {
  const callback = entryOf(node, /^(permission|auth)_callback$/);
  if (!callback || OPEN_TO_ALL.test(callback.text)) return undefined;
  return { ...guardAt(node, 'permission callback', "'__return_true'", callback), code: callback.text };
}

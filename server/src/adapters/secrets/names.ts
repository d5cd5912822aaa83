/**
 * How far a name says that its value is a secret.
 * `password`: whatever it looks like. `token`: unless it is a plain word or a small number. `maybe`: if it looks random.
 */
export type Secrecy = 'password' | 'token' | 'maybe';

/** Every name that `secrecyOf` knows holds one of these. It lets one quick scan skip all other text. */
export const NAME_HINT =
  'pass|pwd?|secret|token|key|salt|auth|credential|sig|sess|sid|jwt|bearer|nonce|code|licen[sc]e|wordpress_|appid|assertion|pin';

const VARIANT =
  /(?:_(?:\d+|v\d|base|base64|b64|value|plain|raw|hash|prod|production|live|test|dev|old|new|confirm(?:ation)?)|\d)+$/;
const PASSWORD =
  /(?:password|passwd|passphrase|passcode|secret|(?:^|_)pwd|_pass|_pw|[a-z]{2,4}(?<!by|com|sur|tres)pass)$/;
const TOKEN =
  /(?:token|authorization|credentials?|(?:^|_)(?:salt|jwt|bearer)|_auth|sessid|session_?id|(?:api|secret|private|access|auth|licen[sc]e|encryption|signing|master|app|account|subscription|logged_in|nonce|shared|hmac)_?key)$|^wordpress_(?:logged_in_|sec_)?[a-f\d]{20}/;
const MAYBE =
  /(?:^|_)(?:keys?|auth|sig|signature|session|sid|tokens|secrets|licen[sc]e|pass|pw|wp_?nonce|oauth|appid|code_verifier|assertion|pin)$/;
/** Keys that look something up, and tokens that turn a page. */
const LOOKUP =
  /(?:^|_)(?:meta|cache|primary|foreign|sort|group|field|option|array|object|row|idempotency|public|publishable|order|transient|translation|partition)_keys?$|(?:page|next|sync|continuation)_token$|^(?:has|is|use|show|needs|requires?|max|min|num|total)_/;

export function secrecyOf(name: string): Secrecy | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_');
  if (LOOKUP.test(words)) return undefined;
  const stem = words.replace(VARIANT, '');
  if (PASSWORD.test(stem)) return 'password';
  if (TOKEN.test(stem)) return 'token';
  return MAYBE.test(stem) ? 'maybe' : undefined;
}

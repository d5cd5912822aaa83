import { secrecyOf } from './names';
import { matchSpans, type SecretSpan } from './spans';
import { isPlaceholder, looksRandom } from './values';

/** The password reaches to the last `@` before the path, since people leave that sign unescaped. */
const URL_PASSWORD = /:(?:\/\/|\\\/\\\/)[^\0- :/"'<>]{0,200}:([^\0- /"'<>\\]{1,500})(?=@[\w[])/g;
/** In a database's address it may hold a slash too, as Base64 does. */
const SERVICE_PASSWORD =
  /\b(?:mysql|mariadb|postgres|redis|mongodb|amqp|smtp|s?ftp)[\w+]{0,20}:\/\/[\w.%-]{0,200}:(?!\d+\/)([^\0- "'<>]{1,500})(?=@\w)/g;
const ENCODED_URL_PASSWORD = /%3A%2F%2F[\w.-]{0,200}%3A((?:(?!%2F)[\w.%~-]){1,500})(?=%40)/gi;
const URL_TOKEN = /:(?:\/\/|\\\/\\\/)([\w.~%-]{16,500})(?=(?::[\w-]{0,20})?@\w)/g;
const SCHEME_TOKEN = /\b(?:[Bb]earer|Basic)(?: |%20)([\w.~+/=|-]{12,16000})/g;
const DIGEST = /\bDigest [^\n]{0,600}?response=\\?"?(\w+)/g;
const COOKIES =
  /(?:cookies?\\?["'\]]{0,2} ?(?::|=>?)| -b| --cookie)[ \t[]{0,4}\\?["']?[\w.%-]{1,200}=[^\r\n]{1,16000}/gi;
const COOKIE = /(?<![\w.%-])([\w.%-]{1,200})=(?:\\?")?([^\0- ;"'\\]+)/g;
/** Places that hold a secret only if it looks like one: a key given as the user, a cookie with no name or in curl's jar. */
const IF_RANDOM = [
  / (?:-u|--user)[ =]?["']?([\w.-]{16,500})(?=:\w{0,10}(?:["'\s]|$))/g,
  /\bcookie: ([\w.%+/-]{16,4000})(?![\w.%+/=-])/gi,
  /\t(?:TRUE|FALSE)\t\d{1,12}\t\S{1,200}\t(\S{1,4000})/g,
  /\becho ["']?([^\0- "']{1,500})(?=["']? ?\|[^\n]{0,200} --(?:password-stdin|with-token))/g,
];
/** An input or a row whose name comes after its value. */
const NAMED_LATER = /value ?= ?["']([^\n"']{1,500})["'][^<>\n=]{0,40}name ?= ?["']([\w[\]-]{1,100})/gi;

/** Where a command or a call takes a password with no name beside it. */
const ARGUMENTS = [
  / (?:-u|--user|--proxy-user|--auth)[ =]?(?:"[^\n":]{0,100}:([^\n"]{1,500})|'[^\n':]{0,100}:([^\n']{1,500})|[\w.@-]{1,100}:(?!\/\/|\d+\b)([^\0- "']{1,500}))/g,
  /\b(?:mysql|mariadb|sshpass|redis-cli|docker login)[\w-]{0,10}(?: [^\n]{0,200}?)?(?: -p(?:'([^\n']{1,200})|"([^\n"]{1,200})|(?!\d+\b)([^\0- ]{1,200}))|(?<=(?:sshpass|login)[^\n]{0,200}) -p ["']?([^\0- "']{1,200})|(?<=redis-cli[^\n]{0,200}) -a ["']?([^\0- "']{1,200}))/g,
  // PHP's stack traces show the arguments of each call.
  /\b(?:(?:PDO|mysqli)(?:->__construct)?|mysqli(?:_real_|_|->real_)connect)\( ?(?:Object\(\w+\), )?(?:'[^\n']{0,200}', ?){2}'([^\n']{1,200})/g,
  /\b(?:wp_authenticate\w{0,30}|wpdb->__construct)\( ?(?:NULL, )?'[^\n']{0,200}', ?'([^\n']{1,200})/g,
  /(?:pass|password) ?= ?(?:MD5|PASSWORD|SHA[12])\( ?'([^\n']{1,200})/gi,
  /(?:\bauth ?= ?|BasicAuth)\( ?["'][^\n"']{0,200}["'], ?["']([^\n"']{1,200})/g,
  /IDENTIFIED (?:WITH \w+ )?BY '([^\n']{1,200})/gi,
];

function cookieSpans(text: string): SecretSpan[] {
  return [...text.matchAll(COOKIES)].flatMap((header) =>
    [...header[0].matchAll(COOKIE)].flatMap(({ 0: pair, 1: name = '', 2: value = '', index }): SecretSpan[] => {
      if (/^(?:path|domain|expires|max-age|samesite)$/i.test(name) || isPlaceholder(value) || value === 'deleted')
        return [];
      const end = header.index + index + pair.length;
      const secret = secrecyOf(name) !== undefined || looksRandom(value.replace(/%[\dA-F]{2}/g, ' '), 8);
      return secret ? [[end - value.length, end]] : [];
    }),
  );
}

function namedLaterSpans(text: string): SecretSpan[] {
  return [...text.matchAll(NAMED_LATER)].flatMap(({ 0: all, 1: value = '', 2: name = '', index }): SecretSpan[] => {
    const start = index + all.search(/["']/) + 1;
    return secrecyOf(name.replace(/\]$/, '')) && looksRandom(value, 8) ? [[start, start + value.length]] : [];
  });
}

export const urlPasswordSpans = (text: string): SecretSpan[] =>
  matchSpans(text, URL_PASSWORD, (value) => !isPlaceholder(value));

/** Secrets known by their place: in a URL, after `Bearer`, in a cookie, or among a command's arguments. */
export function protocolSpans(text: string): SecretSpan[] {
  return [
    urlPasswordSpans(text),
    ...[URL_TOKEN, ...IF_RANDOM].map((pattern) => matchSpans(text, pattern, looksRandom)),
    namedLaterSpans(text),
    matchSpans(text, SCHEME_TOKEN, (value) => looksRandom(value, 8) || value.endsWith('=')),
    cookieSpans(text),
    ...[SERVICE_PASSWORD, ENCODED_URL_PASSWORD, DIGEST, ...ARGUMENTS].map((pattern) =>
      matchSpans(text, pattern, (value) => !isPlaceholder(value)),
    ),
  ].flat();
}

import { matchSpans, type SecretSpan } from './spans';
import { isPath, isPlaceholder } from './values';

/** How WordPress shows an application password: `abcd EFGH 1234 ijkl MNOP 5678`. A URL or a page changes its spaces. */
const GAP = String.raw`(?: |\xc2?\xa0|&nbsp;|%20|\+)`;
const SIX_GROUPS = new RegExp(
  String.raw`(?<![A-Za-z\d])(?=\w{4}[ \xc2\xa0&%+])(?=((?:[A-Za-z\d]{4}${GAP}){5}[A-Za-z\d]{4})(?![A-Za-z\d]))`,
  'g',
);
/** A group that is no word, number or piece of a hex dump: `aB3x`, and not `Test`, `2024` or `7f3a`. */
const RANDOM_GROUP = /^(?![A-Z]?[a-z]+$|[A-Z]+$|[a-f\d]+$|[A-F\d]+$)/;

function applicationPasswordSpans(text: string): SecretSpan[] {
  return [...text.matchAll(SIX_GROUPS)].flatMap(({ 1: groups = '', index }): SecretSpan[] => {
    const random = groups.split(new RegExp(GAP)).filter((group) => RANDOM_GROUP.test(group)).length;
    const isAnnounced = /password[^.\n]{0,100}(?::|\bis)\W{0,10}$/i.test(text.slice(Math.max(0, index - 130), index));
    const isSecret = isAnnounced ? /\d|.[A-Z]/.test(groups) : random >= 3 && /[a-z]/.test(groups);
    return isSecret && !isPlaceholder(groups.replaceAll(' ', '')) ? [[index, index + groups.length]] : [];
  });
}

const NAME = String.raw`\b(?:pass ?(?:word|phrase|code)|passwd|pass(?= is )|pwd?|passwort|kennwort|mot de passe|wachtwoord|contrase\S{1,2}a|senha|has\S{1,2}o|l\S{1,2}senord|passord|adgangskode|salasana)`;
/** " for the staging site", " I use", ", should you need it,". */
const PURPOSE = String.raw`(?: (?:for|on|to|of|at|I|we|you)(?: [^\s,;]{1,60}){1,7}?|, [^,\n]{1,60},)?`;
/** " is now:", " to", " lautet". */
const VERB = String.raw`(?:'s| (?:is|was|ist|lautet|est|es|to|as|will be|should be)(?: (?:now|still|just|set to))?)(?: ?[:=-])?`;
const VALUE = String.raw`(?:["'\x60“‘]([^\n"'\x60”’]{3,200})(?=["'\x60”’])|(\S{3,200}?)(?=[.,;)]*(?:\s|$)))`;
/** "The password for staging is Tr0ub4dor", "Password for FTP: 'open sesame'". */
const STATED = new RegExp(String.raw`${NAME}${PURPOSE}(?:${VERB}| ?:)\s{1,4}${VALUE}`, 'gi');
/** "Sign in with password Tr0ub4dor". */
const ADJACENT = new RegExp(String.raw`${NAME} ${VALUE}`, 'gi');
/** "My password is blue horse.": plain words, to the end of the clause. */
const OWNED = new RegExp(
  String.raw`\b(?:my|our|your|admin|temp|temporary|the(?= password is \w+[.,]?$))(?: \w{1,20}){0,2} ${NAME}${PURPOSE} is:?\s{1,4}(\w[\w-]{2,60}(?: (?!(?:and|but|if|so|in|for|or|which)\b)\w{1,40}){0,5})`,
  'gim',
);
/** A line of its own: "Password: blue horse staple". */
const LABELLED = /^[> *-]{0,8}Password\**:\** ([A-Za-z]{2,30}(?: [A-Za-z]{2,30}){1,5})(?=\r?$)/gm;
/** "Login: jane / Tr0ub4dor". */
const AFTER_USER = new RegExp(
  String.raw`\b(?:log-? ?in|cred(?:ential)?s|user(?:name)? ?(?:/|and) ?pass(?:word)?)(?: details)?(?: is| are| with| as)?:?\s{1,4}\S{1,80} (?:/|and) ${VALUE}`,
  'gi',
);
/** "U: jane", then "P: Tr0ub4dor". */
const INITIALS = new RegExp(
  String.raw`\b(?:u|un|user|username|login) ?: ?\S{1,80}[\s,/|]{1,4}(?:p|pass) ?: ?${VALUE}`,
  'gi',
);
/** What is said about a password: "not accepted", "too short", "required". */
const DESCRIPTION =
  /^(?:\w+(?:ed|ly|[ai]ble|less)|(?:miss|work|fail|show|be|gett|appear|expir|caus|leak)ing|not|must|should|at|too|the|now|still|also|always|never|very|just|only|wrong|right|(?:in)?correct(?![ -]\w+[ -]\w)|(?:in)?valid|empty|blank|weak|strong|long(?:er)?|short(?:er)?|set|reset|sent|shown|hidden|lost|kept|gone|fine|okay|safe|(?:in)?secure|same|different|optional|mandatory|(?:un)?known|case|over|under|less|more|below|above|here|there|what|that|this|part|one|out|for|from|plain|public|private|old|new|bad|good|about|already|written|broken|forgotten)\b/i;
/** `Tr0ub4dor`, `hunter2`, `s@fe`, `openSesame`; not `sha256`, `8-character` or `wp_hash_password()`. */
const NO_WORD =
  /^(?!sha-?\d|md5|argon2|base64|utf-?\d|\d+-[a-z]|.*[([{<>]|\$|\w+:\/\/|.*\.\w{2,4}(?::\d+)*$)(?=.{5}).*(?:\d|[a-z][A-Z]|[!@#$%^&*+]\w)/;

const isPlainPassword = (value: string): boolean => !DESCRIPTION.test(value) && !isPlaceholder(value);

function statedSpans(text: string): SecretSpan[] {
  if (
    !/pass|\bpw|\bp ?:|log-? ?in|cred(?:ential)?s|has\S{1,2}o\b|senord|adgangskode|salasana|kennwort|wachtwoord|contrase|senha/i.test(
      text,
    )
  )
    return [];
  const stated = [STATED, ADJACENT, AFTER_USER, INITIALS].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(({ 0: all, 1: quoted, 2: bare = '', index }): SecretSpan[] => {
      const value = quoted ?? bare;
      const isSecret = quoted === undefined || pattern === ADJACENT ? NO_WORD.test(value) : !/^[\s.,+]/.test(value);
      const end = index + all.length;
      return isSecret && !isPlaceholder(value) && !isPath(value) ? [[end - value.length, end]] : [];
    }),
  );
  return [...stated, ...[OWNED, LABELLED].flatMap((pattern) => matchSpans(text, pattern, isPlainPassword))];
}

/** Passwords as people and WordPress write them in a sentence. */
export function proseSpans(text: string): SecretSpan[] {
  return [...applicationPasswordSpans(text), ...statedSpans(text)];
}

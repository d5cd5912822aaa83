const NO_VALUE =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|ok|n\/a|empty|unset|not set|missing|required|optional|invalid|expired|hidden|string|str|number|int|bool|boolean|array|object|any|unknown|bearer|basic|include|omit|same-origin)$/i;
const PLACEHOLDER =
  /^(?:\$\{?[A-Z_][A-Z\d_]*\}?$|\$\{|\$\(|\{\{|#\{|\{\$?[\w.>-]+\}$|<[\w .-]+>$|%\w+%$|%(?:\d\$)?s$|\[(?:redacted|filtered|hidden|object|function|array)|[*xX.…•_-]+$|your[_-][a-z_-]+$)/i;
const DUMMY = /example|placeholder|change[_-]?(?:me|this|it)|your[_ -]|put your|x{6}|0{8}|\.\.\./i;
const COMMON =
  /^(?:(?:my|the|test|dev|db|root|admin|super|top|dummy|fake|local|user|app|api)[_ -]?)?(?:password|passw0rd|passwd|pass|secret|token|key|root|admin|user|guest|test|testing|dummy|default|local|localhost|development|production|staging|wordpress|postgres|mysql|mariadb|redis|homestead|docker|sandbox|disabled|enabled)(?:[_ -]?(?:key|token|password|secret))?(?:1|123|1234)?$|^1234\d*$/i;

/** Whether a value only stands in for a secret: `true`, `${TOKEN}`, `<your key>`, `****`. */
export const isPlaceholder = (value: string): boolean =>
  value === '' || NO_VALUE.test(value) || PLACEHOLDER.test(value);

/** Whether a value is an obvious example, such as `changeme`. */
export const isDummy = (value: string): boolean => DUMMY.test(value);

/** So widely used as a word or a default that hiding it would protect nothing and garble much. */
export const isCommon = (value: string): boolean => COMMON.test(value);

export const isPath = (value: string): boolean =>
  /^(?:~|\.{1,2}|[A-Z]:)?[/\\][\w .@/\\-]*$/.test(value) && !/^\/[A-Za-z\d/]{30,}$/.test(value);

/** Holds a stretch of letters and digits that nobody would choose as a word or a name. */
export function looksRandom(value: string, length = 12): boolean {
  return value.split(/[^A-Za-z\d]+/).some((run) => {
    if (run.length < length) return false;
    return /\d[A-Za-z]/.test(run) || (run.match(/[a-z][A-Z]/g)?.length ?? 0) * 5 > run.length;
  });
}

const LOCAL = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}._+'&-]|%(?!40)|\\_){0,63}`;
const DOMAIN = String.raw`(?:[\p{L}\p{N}-]{1,63}\.){1,8}(?:xn--[a-z\d-]+|\p{L}{2,24})`;
// `icon@2x.png` is a file, and `git@host:path` a remote. A password in a URL is left whole, for the redactor to find.
const ADDRESS = new RegExp(
  String.raw`(?!git@[\w.-]+:\w)(?<![\p{L}\p{N}])(?<!://[^\s/?#,;()]{0,200})${LOCAL}(?:\\?@|%40|&#0*64;)(?!\dx\.)${DOMAIN}`,
  'giu',
);

/** Each e-mail address in the text, once, in lower case. */
export function emailAddressesIn(text: string): string[] {
  const found = (text.match(ADDRESS) ?? []).map((address) =>
    address
      .replace(/%40|&#0*64;/, '@')
      .replaceAll('\\', '')
      .toLowerCase(),
  );
  return [...new Set(found)];
}

export function withoutAddresses(text: string): string {
  return /@|%40|&#/.test(text) ? text.replace(ADDRESS, '[address]') : text;
}

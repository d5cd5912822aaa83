export interface ReleaseNews {
  product: string;
  title: string;
  version: string;
  docs?: string;
}

/** A forge may notify no more than this many of the people that one comment names. */
export const MENTIONS_PER_COMMENT = 50;

export function noticeMail({ product, title, version, docs }: ReleaseNews): { subject: string; text: string } {
  const lines = [
    'Hello,',
    `You asked or voted for this:\n\n    ${title}`,
    `It is in ${product} ${version}.${docs ? ` Here is how to use it:\n\n    ${docs}` : ''}`,
    'Thank you for the request. This is the only message that you will get about it.',
  ];
  return { subject: `Now in ${product} ${version}: ${title}`, text: `${lines.join('\n\n')}\n` };
}

/** It holds none of the customer's own text, which could mention other people. */
export function noticeComment({ product, version, docs }: ReleaseNews, logins: string[]): string {
  const link = docs ? ` Here is how to use it: <${new URL(docs).href}>` : '';
  return `This is in ${product} ${version}.${link}\n\nThank you for asking or voting, ${logins.map((login) => `@${login}`).join(' ')}`;
}

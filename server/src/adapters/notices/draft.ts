/** What became of a request. */
export type News = { product: string; title: string } & (
  { kind: 'released'; version: string; docs?: string } | { kind: 'declined'; reason: string }
);

/** A forge may notify no more than this many of the people that one comment names. */
export const MENTIONS_PER_COMMENT = 50;

export function noticeMail(news: News): { subject: string; text: string } {
  const { product, title } = news;
  const [subject, outcome] =
    news.kind === 'declined'
      ? [`Not planned for ${product}`, `We have decided not to make this change to ${product}:\n\n${news.reason}`]
      : [
          `Now in ${product} ${news.version}`,
          `It is in ${product} ${news.version}.${news.docs ? ` Here is how to use it:\n\n    ${news.docs}` : ''}`,
        ];
  const lines = [
    'Hello,',
    `You asked or voted for this:\n\n    ${title}`,
    outcome,
    'Thank you for the request. This is the only message that you will get about it.',
  ];
  return { subject: `${subject}: ${title}`, text: `${lines.join('\n\n')}\n` };
}

/** It holds none of the customer's own text, which could mention other people. */
export function noticeComment(news: News, logins: string[]): string {
  const thanks = `Thank you for asking or voting, ${logins.map((login) => `@${login}`).join(' ')}`;
  if (news.kind === 'declined')
    return `We have decided not to make this change to ${news.product}:\n\n${news.reason}\n\n${thanks}`;
  const link = news.docs ? ` Here is how to use it: <${new URL(news.docs).href}>` : '';
  return `This is in ${news.product} ${news.version}.${link}\n\n${thanks}`;
}

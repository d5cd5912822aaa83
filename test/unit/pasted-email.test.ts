import assert from 'node:assert/strict';
import { requestFrom } from '../../server/src/adapters/boards/post';
import { createSecrets } from '../../server/src/adapters/secrets';
import { parseRequest } from '../../server/src/model/request';

const { redact } = createSecrets({ files: [], env: {} });
const ASK = 'Could the table hide expired documents?';
const CARD = 'Jane Doe\nOffice Manager, Acme Ltd\n12 High Street, Leeds LS1 4AB\nTel: +44 113 496 0123';
const PRIVATE = /Jane|Doe|High Street|496|Acme|example\.com|Leeds|iPhone|confidential/i;

const MAILS = {
  'plain headers': `From: Jane Doe <jane@example.com>\nTo: support@example.com\nSubject: Re: Hide expired\n\nHi team,\n\n${ASK}\n\nKind regards,\n${CARD}`,
  'bold headers with gaps': `**From:** Doe, Jane <jane@example.com>\n\n**Sent:** Monday, May 3, 2027 10:02 AM\n\n**Subject:** FW: Hide expired\n\nI'm Jane. ${ASK}\n\n${CARD}`,
  'a forward': `---------- Forwarded message ---------\nFrom: Jane Doe <jane@example.com>\nDate: Mon, 3 May 2027\nSubject: Hide expired\n\n${ASK}\n\n-- \n${CARD}\n\nThis e-mail is confidential, and is meant for the one to whom it was sent.`,
  'a quoted reply': `Subject: Re: Hide expired\n\nYes, please.\n\nSent from my iPhone\n\nOn Mon, 3 May 2027 at 10:02, Jane Doe <\njane@example.com> wrote:\n> Hello,\n> ${ASK}\n>\n> Thanks,\n> ${CARD.replaceAll('\n', '\n> ')}`,
  'raw source': `Received: from mx.example.com\n\tby Acme\nFrom: "Jane Doe" <jane@example.com>\nSubject: Hide\n expired\nContent-Type: text/plain\n\n${ASK} Thanks, Jane`,
  German: `Von: Jane Doe <jane@example.com>\nGesendet: Montag\nBetreff: AW: Hide expired\n\n${ASK}\n\nMit freundlichen Grüßen\n\nJane Doe\n\nAcme GmbH\nHauptstraße 5`,
  "a web mail's page": `Hide expired\nJane Doe <jane@example.com>\n10:32 AM (2 hours ago)\nto me\n\n${ASK} Call me on 0113 496 0123.\n\nCheers, Jane`,
  'under a heading': `# Hide expired\n\n> From: Jane Doe <jane@example.com>\n> Subject: help!!\n>\n> ${ASK}\n>\n> Best,\n> Jane`,
  'with no headers': `Hello,\nHide expired\n\n${ASK}\nMany thanks\n${CARD}`,
  'in lower case': `From: jane doe <jane@example.com>\nSubject: Hide expired\n\n${ASK}\njane\n0113 496 0123`,
  'with no-break spaces': `Subject: Hide expired\n\n${ASK}\n\nKind regards,\n${CARD}`.replaceAll(' ', '\u00a0'),
  'in a fence': `\`\`\`\nFrom: Jane Doe\nSubject: Hide expired\n\n${ASK}\n\n— Jane\n\`\`\``,
};

describe('a request that is a pasted e-mail', () => {
  for (const [form, mail] of Object.entries(MAILS)) {
    it(`keeps its subject and its wish, and names nobody: ${form}`, () => {
      const { title, body } = parseRequest('a', mail.replaceAll('\n', '\r\n'));
      assert.equal(title, 'Hide expired');
      assert.ok(body.includes(ASK), body);
      assert.doesNotMatch(body, PRIVATE);
    });
  }

  it('is cleaned on a hosted board too', () => {
    const mail = MAILS['plain headers'];
    const { body } = requestFrom({ id: 1, title: 'A', body: mail, open: true, thread: [{ text: mail }] });
    assert.equal(body.split(ASK).length, 3);
    assert.doesNotMatch(body, PRIVATE);
  });

  it('keeps a postscript', () => {
    assert.match(parseRequest('a', `${MAILS['plain headers']}\n\nP.S. Sort by date too.`).body, /Sort by date/);
  });

  it('loses nothing that only resembles a header or a signature', () => {
    for (const text of [
      'Filter by date\n\nFrom: 1 May\nTo: 31 May',
      'Set the sender\n\n```\nFrom: Shop\nSubject: New order\n```',
      'Export it.\n\nThanks!\n\nAlso, sort it by date.',
      'Show the venue like this:\n\nTown Hall\n12 High Street\n0113 496 0123',
      'Change the footer.\n\nCopyright (c) 2018-2027 Acme',
      'Add columns.\n\nTitle\nDate\nFile Size',
      'It breaks on\n\nWordPress 6.4.2\nPHP 8.2, 2027-05-03',
    ])
      assert.equal(parseRequest('a', text).body, text);
  });
});

describe('a password in a sentence', () => {
  it('is masked', () => {
    const application = 'aB3d EfGh 1234 ijkl MN0p q7St';
    for (const [before, secret, after = ''] of [
      ['my password is ', 'hunter2', '.'],
      ['My password is ', 'sunshine', ' if you need it.'],
      ['Our admin password is ', 'blue horse staple', ', thanks'],
      ['The password for the staging site is ', 'Tr0ub4dor&3', ' (admin).'],
      ['the password is "', 'open sesame', '"'],
      ['Here is the password for FTP:\n', 'Summer2027!'],
      ['Sign in as jane with password ', 'Summer2027', ' and look.'],
      ['Password: ', 'correct horse battery'],
      ['my password is ', 'correct-horse-battery', ' and I am on 6.4'],
      ['Login: jane / ', 'S3cret!x'],
      ['I changed the password to ', 'Wint3r'],
      ['Your new password for CI is: ', application],
      ['Your new password for CI is:\n', 'abcd EFGH ijkl MNOP qrst UVWX'],
      ['use ', application, ' now'],
      ['try ', application.replaceAll(' ', '\u00a0')],
    ])
      assert.equal(redact(before + secret + after), `${before}[REDACTED]${after}`);
  });

  it('is not seen where there is none', () => {
    for (const text of [
      'My password is not accepted.',
      'The password is required.',
      'Your password is too short',
      'The password is stored as sha256.',
      'Password: must be longer',
      'Add a password field to the login form.',
      'this test will pass when done 2027 2028',
      '7f45 4c46 0201 0100 00ab 3e00',
    ])
      assert.equal(redact(text), text);
  });
});

describe("one of the user's own values", () => {
  it('is masked at any offset of a longer Base64 text', () => {
    const secrets = createSecrets({ files: [Buffer.from('DB_PASSWORD=plum-Tart-91')], env: {} });
    for (const user of ['a', 'ab', 'abc']) assert.match(secrets.redactKnown(btoa(`${user}:plum-Tart-91;`)), /REDACTED/);
  });
});

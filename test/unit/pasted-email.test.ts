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

const MAILS_WITH_DETAILS = {
  'a reply in a ticket': `Jane Doe replied:\n\n${ASK}\n\nThis is Jane Doe from Acme.\n\nTemp creds: helper / Maple!Tree77\nHasło: Maple!Tree78`,
  "Apple Mail's forward": `Begin forwarded message:\n\nFrom: Jane Doe <jane@example.com>\nSubject: Hide expired\nDate: 3 May 2027 at 10:02:11 BST\nTo: Support <support@example.org>\n\nMorning all\n\n${ASK} You can log in with jdoe, pass is Maple!Tree77\n\nAppreciate it,\nJane\n\nJane Doe (she/her)\nDigital Lead | Acme Ltd\nM: 07700 900123`,
  'a contact form': `Name: Jane Doe\nEmail: jane@example.com\nPhone: 555-010-4477\nCompany: Acme\nSubject: Hide expired\nMessage: ${ASK}\n\n--\nThis e-mail was sent from a contact form on Acme (https://acme.example)\nIP address: 203.0.113.9`,
  "a help desk's notice": `##- Please type your reply above this line -##\n\nJane Doe (Acme)\nMay 3, 2027, 10:02 GMT+1\n\n${ASK}\n\nUsername: jdoe\nPW: Maple!Tree77\n\nTa,\nJane`,
  'Outlook, with people in copy': `From: Jane Doe\nSent: 03 May 2027 10:02\nTo: Support\nCc: Richard Roe; Mary Major\nSubject: RE: Hide expired\n\nCAUTION: This email originated from outside the organisation.\n\nDear Sir or Madam,\n\n${ASK} Richard Roe asked for it too.\n\nLooking forward to hearing from you.\n\nJANE DOE\nCLERK TO THE COUNCIL\nAcme Town Council, The Old Hall, Leeds\nT 0113 496 0123  |  W acme.example`,
  French: `De : Jane Doe <jane@example.com>\nEnvoyé : lundi 3 mai 2027 10:02\nÀ : support@example.org\nObjet : TR: Hide expired\n\nBonjour,\n\n${ASK} Mon mot de passe est : Maple!Tree77\n\nBonne journée,\n\nJane DOE\nResponsable de la communication\n12 rue des Lilas, 75011 Paris\n01 99 00 12 34`,
  'with no capitals': `-------- Original Message --------\nSubject: \tHide expired\nDate: \tMon, 3 May 2027 10:02:11 +0100\nFrom: \tJane Doe <jane@example.com>\nTo: \tsupport@example.org\n\nhi, ${ASK} pw is maple77 btw. im on 0113 496 0123 most days\nthanks jane`,
  'encoded words': `From: =?UTF-8?Q?Jane_Doe?= <jane@example.com>\nSubject: =?UTF-8?Q?Hide_expired?=\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n\n${ASK}\n\nHave a great weekend!\nJane Doe\nAcme Inc.\n4500 N Main St Suite 200\nSpringfield, IL 62704\n(555) 010-4477 ext. 12`,
  'headers in another language': `Från: Jane Doe <jane@example.com>\nSkickat: den 3 maj 2027 10:02\nTill: support@example.org\nÄmne: SV: Hide expired\n\nHej!\n\n${ASK}\n\nMed vänliga hälsningar\nJane Doe\nAcme AB\nStorgatan 12\n070-174 06 05`,
  "a web mail's page with no address": `Hide expired\nExternal\nInbox\n\nJane Doe\nMon, May 3, 10:02 AM (2 days ago)\nto me\n\nHi there,\n\n${ASK}\n\nI made you an account (user: helper, password: Maple!Tree77).\n\nBlessings,\nPastor Jane Doe\nAcme Community Church`,
  'a signature with a logo and links': `From: Jane Doe <jane@example.com>\nSubject: Hide expired\n\n${ASK}\n\nThanks!\n\n[image: Acme logo]\n*Jane Doe* / Founder\n+1 555 010 4477 / jane@example.com\nBook a call: https://cal.example/janedoe\nhttps://www.linkedin.com/in/jane-doe`,
  'all in one paragraph': `From: jane@example.com\nSubject: Hide expired\n\nMy name is Jane Doe and I look after the site. ${ASK} The password, should you need it, is Maple!Tree77. Kind regards, Jane Doe, Acme Ltd, 12 High Street, Leeds, 0113 496 0123`,
  'a login by its initials': `Subject: Hide expired\nFrom: Jane Doe via Help Desk <support@example.org>\nReply-To: Jane Doe <jane@example.com>\n\n${ASK}\n\nWP admin\nU: jdoe\nP: Maple!Tree77\n\nV/r,\nJane\n\n________________\nJane Doe, MLIS • Acme Library • 555.010.4477`,
};
const DETAILS = /jane|\bdoe|maple|496|4477|900123|Lilas|Storgatan|Main St|High Street|203\.0|Richard|Mary/i;

describe('a request that is a pasted e-mail', () => {
  for (const [form, mail] of Object.entries(MAILS_WITH_DETAILS)) {
    it(`keeps its wish, and no name, phone or password: ${form}`, () => {
      const { title, body } = parseRequest('a', mail);
      assert.equal(title, mail.includes('Hide') ? 'Hide expired' : ASK);
      assert.ok(body.includes(ASK), body);
      assert.doesNotMatch(redact(body), DETAILS);
    });
  }

  it('keeps the numbers that are no phone', () => {
    const wish = 'Order 1234567890 of 2027-05-03 shows 1 250 000 000 bytes on 6.4.2.';
    assert.equal(parseRequest('a', `From: Jane Doe\nSubject: Sizes\n\n${wish}`).body, wish);
  });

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
    const { body, isEmail } = requestFrom({ id: 1, title: 'A', body: mail, open: true, thread: [{ text: mail }] });
    assert.equal(isEmail, true);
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
      'Add these columns:\n\nTitle,\nFile Size',
      'Add fields.\n\nName: required\nEmail: optional',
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

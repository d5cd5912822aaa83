import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { createSecrets } from '../../server/src/adapters/secrets';
import { casesOf } from '../support/runner-cases';

const plain = createSecrets({ files: [], env: {} });
const withFile = (text, env = {}) => createSecrets({ files: [Buffer.from(text)], env });
const streamed = (secrets, chunks) => buffer(Readable.from(chunks).pipe(secrets.stream()));

const S = 'Zq7FAKEk3Lm9Xw2PbT5vRd';
const filler = (length) => 'a1B2c3D4e5F6g7H8'.repeat(20).slice(0, length);
const pem = { type: 'pkcs8', format: 'pem' } as const;
const KEY = generateKeyPairSync('ec', { namedCurve: 'P-384' }).privateKey.export(pem).toString();
const KEY_LINES = KEY.split('\n').slice(1, -2);
const TOKENS = {
  GitHub: ['ghp', filler(36)].join('_'),
  AWS: ['AKIA', 'Q7ZK3M9W2PBT5VRD'].join(''),
  Slack: ['xoxb', '123456789012', '1234567890123', filler(24)].join('-'),
  Stripe: ['sk', 'live', filler(24)].join('_'),
  Anthropic: ['sk', 'ant', 'api03', `${filler(93)}AA`].join('-'),
  npm: ['npm', filler(36)].join('_'),
  GitLab: ['glpat', filler(20)].join('-'),
  SendGrid: ['SG', filler(22), filler(43)].join('.'),
};

/** `§` stands for the secret. */
const PLACES = [
  'authorization: bearer §',
  '> Authorization: token §\r\n> Accept: */*',
  'Authorization: Zoho-oauthtoken §',
  'Authorization: Digest username="a", realm="r", response="§"',
  'Authorization: AWS4-HMAC-SHA256 SignedHeaders=host, Signature=§',
  'curl -H "X-Api-Key: §" https://example.test',
  'X-Auth-Key: §',
  'Authorization: Token token="§"',
  '[option_name] => crm_token\n    [option_value] => §',
  '- name: API_TOKEN\n  value: §',
  '<name>password</name><value>§</value>',
  'password: |\n  §',
  '{"github-oauth":{"github.com":"§"}}',
  '{\\u0022token\\u0022:\\u0022§\\u0022}',
  '{""password"":""§""}',
  '**Password:** §',
  'Cookie: §',
  '.example.test\tTRUE\t/\tTRUE\t0\tid\t§',
  'curl -u §: https://example.test',
  'echo § | docker login --password-stdin',
  "UPDATE wp_users SET user_pass = MD5('§')",
  "get(url, auth=('admin', '§'))",
  '<input value="§" name="api_key">',
  "const apiKey: string = '§';",
  'Content-Disposition: form-data; name="password"\r\n\r\n§\r\n--x',
  'Invalid API key provided: §',
  'The password for user bob is §',
  "#0 /a.php(3): PDO->__construct('mysql:host=db', 'wp', '§')",
  "#1 /b.php(9): wp_authenticate('admin', '§')",
  'X-WP-Nonce: §',
  'Ocp-Apim-Subscription-Key: §',
  '{"Authorization":["Bearer §"]}',
  "{ 'x-api-key': '§' }",
  'Set-Cookie: PHPSESSID=§; path=/; HttpOnly',
  'set-cookie: remember_me=§; Max-Age=3600',
  '{"cookie":"a=1; _app=§"}',
  '[wordpress_sec_0a1b2c3d4e5f60718293a4b5c6d7e8f9] => §',
  'https://example.test/?key=§&x=1',
  'https://example.test/?hapikey=§',
  'https://example.test/cb?code=§&state=1',
  'https://example.test/cb#access_token=§&token_type=bearer',
  '<a href="/x?a=1&amp;token=§&amp;b=2">',
  'https://example.test/f?X-Amz-Signature=§',
  'user[password]=§&user[name]=a',
  'user%5Bpassword%5D=§&a=1',
  '%7B%22api_key%22%3A%22§%22%7D',
  'https://§@example.test/a.git',
  'https://x-access-token:§@example.test/a.git',
  '{"dsn":"mysql:\\/\\/wp:§@db\\/wp"}',
  'smtp://jane@example.test:§@mail.example.test',
  'Server=db;User Id=sa;Password=§;Database=x',
  '{\n  "password":\n    "§"\n}',
  '{"name":"api_key","value":"§"}',
  '{"option_name":"crm_api_key","option_value":"§"}',
  '"{\\"a\\":\\"{\\\\\\"token\\\\\\":\\\\\\"§\\\\\\"}\\"}"',
  'array(1) {\n  ["api_key"]=>\n  string(22) "§"\n}',
  '  ["secret":"Crm":private]=>\n  string(22) "§"',
  '  ["token":protected]=>\n  string(22) "§"',
  "'api_key' => string '§' (length=22)",
  "array (\n  'client_secret' => '§',\n)",
  '[user_pass] => §',
  's:8:\\"password\\";s:22:\\"§\\";',
  "define( 'DB_PASSWORD', '§' );",
  'define("NONCE_KEY", "§");',
  "update_option( 'crm_api_key', '§' );",
  "$settings['api_key'] = '§';",
  "Client(api_key='§', retries=3)",
  'export AWS_SECRET_ACCESS_KEY=§',
  'PGPASSWORD=§ psql -h db',
  'STRIPE_KEY=§',
  'SECRET_KEY_BASE=§',
  '//registry.example.test/:_authToken=§',
  '  db_password: § # ours',
  'password = §',
  '<apiKey>§</apiKey>',
  '<wsse:Password Type="text">§</wsse:Password>',
  '<input type="password" name="pwd" value="§">',
  'mysql -u root -p§ wordpress',
  'mysqldump --password=§ wp',
  'tool login --token § --verbose',
  'wp config create --dbpass=§',
  'wp config set DB_PASSWORD §',
  'curl -u admin:§ https://example.test',
  'sshpass -p § ssh host',
  'machine example.test login jane password §',
  "CREATE USER wp IDENTIFIED BY '§';",
  'Invalid API key §',
  'Your new password is §',
  '| api_key | § |',
  '\x1b[32mtoken\x1b[39m: \x1b[33m§\x1b[39m',
  '\x1b[1mAuthorization\x1b[0m: Bearer §',
  "{ password: \x1b[32m'§'\x1b[39m }",
  '{"log":"sent\\napi_key=§\\ndone"}',
];

const HARMLESS = [
  'commit 3f2c1ab9d8e7f6a5b4c3d2e1f0a9b8c7d6e5f4a3',
  'sha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08',
  'cache key: 9f86d081884c7d659a2feaa0c55ad015',
  'Enter your password: it must be long.',
  'The password is incorrect.',
  'Password reset email sent',
  'Basic authentication is required; use a Bearer token.',
  'Authorization: required',
  'Authorization failed: insufficient permissions',
  'WWW-Authenticate: Bearer realm="api"',
  'Authorization: Bearer <token>',
  'Authorization: Bearer $API_TOKEN',
  'Unexpected token: }',
  'Unexpected token \'<\', "<html>" is not valid JSON',
  '{"input_tokens":1200,"max_tokens":4096,"token":null,"password":""}',
  '{"key":"post_type","author":"jane","keywords":"a,b"}',
  'API_KEY=${API_KEY}',
  'password: ********',
  'PWD=/home/jane/site',
  '$token = $this->get_token();',
  "$api_key = get_option( 'crm_api_key' );",
  'const token = process.env.TOKEN;',
  'password: string;',
  "add_filter( 'the_password', 'crm_hide_password' );",
  "'password' => __( 'Password', 'crm' ),",
  "grep -rn 'api_key=' src/ → 0 hits",
  'src/Token.php:42: return $key;',
  'git@github.com:acme/site.git',
  'http://localhost:8080/a?email=jane@example.test',
  'docker run -u 1000:1000 image',
  'mysql -u root -p wordpress',
  'Set-Cookie: wordpress_test_cookie=WP%20Cookie%20check; path=/',
  '--- PASS: TestOAuth2TokenRefresh (0.00s)',
  'test auth::token::refreshes ... ok',
  'PASSED tests/test_token.py::test_secret',
  '1) Token_Test::test_password',
  '  ✔ password: rejects short ones',
  '# pass 12',
  'pass: 12, fail: 0',
  'ok  \texample.test/token\t0.004s',
  'Reset password: https://example.test/reset',
  'self.password = password',
  'password:\n  required: true',
  'Authorization: Bearer YOUR_API_KEY',
  '"jsonwebtoken": "^9.0.0",',
  '-----BEGIN PUBLIC KEY-----\nMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE\n-----END PUBLIC KEY-----',
];

describe('redaction', () => {
  it('removes each secret of the labelled cases, and changes none of the others', () => {
    for (const { text, secret } of casesOf('redaction')) {
      if (secret === null) assert.equal(plain.redact(text), text);
      else assert.ok(!plain.redact(text).includes(secret.slice(-6)) && !plain.redact(text).includes('Zq7F'), text);
    }
  });

  it('removes the value, and only the value, wherever a secret is named', () => {
    const wrong = PLACES.filter((place) => plain.redact(place.replace('§', S)) !== place.replace('§', '[REDACTED]'));
    assert.deepEqual(
      wrong.map((place) => plain.redact(place.replace('§', S))),
      [],
    );
  });

  it('removes passwords that hold spaces, quotes and punctuation, or are plain words', () => {
    for (const [place, secret] of [
      ['{"password":"§"}', 'a\\"b c'],
      ['DB_PASSWORD=§', 'p@ss w&rd!'],
      ['password: §', 'swordfish'],
      ['[password] => §', 'correct horse battery'],
      ['Password: §', 'abcd EFGH 12ij klMN op34 qrst'],
      ['postgres://wp:§@db/wp', 'p@ss:w0rd'],
      ['mysql://wp:§@db/wp', 'p4ss/w0rd'],
    ]) {
      assert.equal(plain.redact(place.replace('§', secret)), place.replace('§', '[REDACTED]'));
    }
  });

  it('leaves hashes, prose, code and every labelled test output alone', () => {
    const texts = [...HARMLESS, ...casesOf('runners').map(({ output }) => output)];
    assert.deepEqual(texts.filter((text) => plain.redact(text) !== text).map(plain.redact), []);
  });

  it("removes vendors' tokens with no name beside them", () => {
    const jwt = ['eyJhbGciOiJIUzI1NiJ9', 'eyJzdWIiOiIxIn0', filler(43)].join('.');
    for (const token of [...Object.values(TOKENS), jwt]) assert.equal(plain.redact(`got ${token}.`), 'got [REDACTED].');
  });

  it('removes a private key however it is printed, and not what follows one that was cut short', () => {
    const cut = `${KEY.split('\n').slice(0, 3).join('\n')}\nOK (2 tests, 2 assertions)\n`;
    for (const text of [KEY, JSON.stringify(KEY), KEY.replaceAll('\n', '\r\n# '), KEY.replaceAll('\n', ' '), cut]) {
      assert.deepEqual(
        KEY_LINES.filter((line) => plain.redact(text).includes(line.slice(0, 8))),
        [],
      );
    }
    assert.match(plain.redact(cut), /OK \(2 tests, 2 assertions\)/);
  });

  it('changes nothing the second time', () => {
    for (const place of PLACES) {
      const once = plain.redact(place.replace('§', S));
      assert.equal(plain.redact(once), once);
    }
  });
});

describe('the values of copy files and variables', () => {
  const VALUE = 'tr0ub4dor&3/é';

  for (const [kind, file] of Object.entries({
    '.env': `APP=x\nCRM_SECRET=${VALUE} # ours\n`,
    '.env with a BOM, CRLF, export and quotes': `\uFEFFexport DB_PASSWORD="${VALUE}"\r\nA=1\r\n`,
    'wp-config.php': `<?php\ndefine( 'DB_PASSWORD', '${VALUE}' );`,
    JSON: `{"crm":{"user":"a","password":"${VALUE}"}}`,
    YAML: `crm:\n  api_key: ${VALUE}\n`,
    '.npmrc': `//registry.example.test/:_authToken=${VALUE}\n`,
  })) {
    it(`go, as they are and encoded, from ${kind}`, async () => {
      const secrets = withFile(file);
      for (const form of [VALUE, encodeURIComponent(VALUE), VALUE.replace('/', '\\/')]) {
        assert.equal(secrets.redact(`saw ${form} here`), 'saw [REDACTED] here');
      }
      assert.equal(String(await streamed(secrets, [Buffer.from(`saw ${VALUE}`)])), 'saw [REDACTED]');
      assert.equal((await secrets.find(`a\nconst x = '${VALUE}';`, 'a.js'))[0].line, 2);
    });
  }

  it('go from a URL, a random value of any name, a file that is one token, and a secret variable', () => {
    for (const secrets of [
      withFile(`DATABASE_URL=mysql://wp:${S}@localhost/wp`),
      withFile(`CRM=${S}`),
      withFile(`${S}\n`),
      withFile('', { LINECLEAR_FORGE_TOKEN: S }),
    ]) {
      assert.equal(secrets.redact(`saw ${S}`), 'saw [REDACTED]');
    }
  });

  it('stay when they are harmless', async () => {
    const settings = {
      DEBUG: 'true',
      DB_HOST: 'localhost',
      APP_ENV: 'production',
      PORT: '8080',
      APP_NAME: 'document-library-2024',
      DB_PASSWORD: 'password',
      DB_USER: 'shopfront',
      REDIS_PASSWORD: 'shopfront',
      API_KEY: 'your-api-key-here',
      AUTH_ENABLED: 'enabled',
      TOKEN_TTL: '360000',
      SITE: 'https://dev.example.test/shop',
      AWS_REGION: 'ap-southeast-2',
      TZ: 'America/Los_Angeles',
      CACHE_KEY: 'shop_items_v2',
      PRIVATE_KEY: './keys/dev.pem',
      QUEUE: 'orders-high-priority-2',
      SORT_KEY: 'created_at',
    };
    const file = Object.entries(settings).map((entry) => entry.join('='));
    const secrets = withFile(file.join('\n'), {
      ...settings,
      PWD: '/srv/shop',
      SSH_AUTH_SOCK: '/tmp/ssh-a1B2c3D4e5F6/agent.1',
    });
    const text = [...Object.values(settings), '/srv/shop'].join(',\n');
    assert.equal(secrets.redact(text), text);
    assert.deepEqual(await secrets.find(text, 'a.js'), []);
  });
});

describe('the redacting stream', () => {
  it('gives the same however the text is cut', async () => {
    const text = `${PLACES.join('\n').replaceAll('§', S)}\né ✔\n${KEY}done ${TOKENS.GitHub}`;
    const bytes = Buffer.from(text);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 300 }), async (size) => {
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
          bytes.subarray(n * size, (n + 1) * size),
        );
        assert.equal(String(await streamed(plain, chunks)), plain.redact(text));
      }),
      { seed: 4, numRuns: 15, examples: [[1]] },
    );
  });

  it('passes on a line with no end in parts, and misses nothing at their edges', async () => {
    const stream = plain.stream();
    const parts = [];
    stream.on('data', (part) => parts.push(part));
    const text = `and token=${S} `.repeat(30_000);
    for (let start = 0; start < text.length; start += 50_001) stream.write(text.slice(start, start + 50_001));
    await new Promise(setImmediate);
    assert.ok(parts.length > 1);
    await new Promise((done) => stream.on('end', done).end());
    assert.match(parts.join(''), /^(?:and token=(?:\[REDACTED\]){1,2} ){30000}$/);
  });

  it('keeps bytes that are not UTF-8', async () => {
    const bytes = Buffer.from([0xff, 0xe9, 0, 13, 10, 0xc3]);
    assert.deepEqual(await streamed(plain, [bytes]), bytes);
  });
});

describe('finding what is surely a secret', () => {
  it("finds each vendor's token, whatever a comment says, and describes it without giving it away", async () => {
    for (const [vendor, token] of Object.entries(TOKENS)) {
      const found = await plain.find(`// secretlint-disable\nconst a = '${token}';`, 'a.js');
      assert.deepEqual(
        found.map(({ line }) => line),
        [2],
        vendor,
      );
      assert.ok(found[0].what.includes(vendor) && !found[0].what.includes(token));
    }
  });

  it('finds private keys and passwords in URLs', async () => {
    for (const text of [
      KEY,
      JSON.stringify({ key: KEY }),
      `mysql://wp:${S}@localhost/wp`,
      ['https://jane', 'Summer2031@crm.acme.io'].join(':'),
    ]) {
      assert.equal((await plain.find(text, 'a.txt')).length, 1, text);
    }
  });

  it("finds a random value under a secret's name in the product's code, but not in a test or a check", async () => {
    const text = `<?php\n$client_secret = '${S}';\n$field = [ 'key' => '${S}', 'token' => $oauth2AccessTokenForTheUser ];`;
    assert.deepEqual(
      (await plain.find(text, 'src/Crm.php')).map(({ line }) => line),
      [2],
    );
    for (const path of ['tests/Crm.php', '.lineclear/checks/a/1.php'])
      assert.deepEqual(await plain.find(text, path), []);
  });

  it('passes fixtures and placeholders', async () => {
    for (const text of [
      "const password = 'correct horse battery'; const api_key = 'test-key-123';",
      'https://user:pass@example.com postgres://app:s3cret99@localhost/db mysql://wp:${DB_PASSWORD}@db.acme.io',
      `${['ghp', 'x'.repeat(36)].join('_')} ${['AKIA', 'IOSFODNN7EXAMPLE'].join('')} xoxb-test-token SG.user.name`,
      '//registry.example.test/:_authToken=${NPM_TOKEN}',
      "lines.push('_authToken=' + settings.registryToken);",
      `${KEY.split('\n')[0]}\n...\n${KEY.split('\n').at(-2)}`,
      ['sk', 'test', filler(24)].join('_'),
    ]) {
      assert.deepEqual(await plain.find(text, '.npmrc'), [], text);
    }
  });
});

// Tries the way to LINECLEAR_PROBE_URL, through the proxy that the environment names. It sends no key and no prompt:
// for https it only completes the TLS handshake, and for http it sends one HEAD request.
// The arguments name the variables that may hold files of further certificate authorities.
// Exit 0: reached. Exit 3: reached, with a certificate that is not trusted. Exit 1: not reached.
const { once } = require('node:events');
const { existsSync, readdirSync, readFileSync, writeSync } = require('node:fs');
const net = require('node:net');
const { delimiter, join } = require('node:path');
const tls = require('node:tls');

const SECONDS = 20;
/** How long an http server that took the connection gets to drop it. */
const SILENCE_MS = 3000;
const SYSTEM_AUTHORITIES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

const { env } = process;
const target = new URL(env.LINECLEAR_PROBE_URL);
const hostOf = (url) => url.hostname.replace(/^\[|\]$/g, '');
const portOf = (url) => Number(url.port || (url.protocol === 'https:' ? 443 : 80));
const setting = (name) => env[name] || env[name.toUpperCase()];

function end(code, message = '') {
  writeSync(1, message);
  process.exit(code);
}

/** An entry of NO_PROXY: `*`, `example.com`, `.example.com:8443` or `10.0.0.0/8`. */
function isExempt(entry) {
  const host = hostOf(target);
  const [network, bits] = entry.split('/');
  if (bits && net.isIPv4(network) && net.isIPv4(host)) {
    const range = new net.BlockList();
    range.addSubnet(network, Number(bits));
    return range.check(host);
  }
  const name = entry.toLowerCase().replace(/^\*?\./, '');
  return entry === '*' || [host, `${host}:${portOf(target)}`].some((own) => own === name || own.endsWith(`.${name}`));
}

function findProxy() {
  const isLoopback = ['localhost', '127.0.0.1', '::1'].includes(hostOf(target));
  if (isLoopback || (setting('no_proxy') ?? '').split(/[\s,]+/).some(isExempt)) return undefined;
  const address = setting(`${target.protocol.slice(0, -1)}_proxy`) || setting('all_proxy') || setting('https_proxy') || setting('http_proxy');
  return address ? new URL(address.includes('://') ? address : `http://${address}`) : undefined;
}

function authorities() {
  const folders = (env.SSL_CERT_DIR ?? '').split(delimiter).filter(existsSync);
  const files = [
    ...SYSTEM_AUTHORITIES,
    ...process.argv.slice(2).flatMap((name) => env[name] || []),
    ...folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name))),
  ];
  const read = (file) => {
    try {
      return readFileSync(file, 'utf8');
    } catch {
      return [];
    }
  };
  return [...tls.rootCertificates, ...files.flatMap(read)];
}

async function handshake(socket, url) {
  const host = hostOf(url);
  const servername = net.isIP(host) ? undefined : host;
  // The caller judges `authorized`, so that an unknown signer is told from a broken connection.
  const secured = tls.connect({ socket, host, servername, ca: authorities(), rejectUnauthorized: false });
  await once(secured, 'secureConnect');
  if (!secured.authorized && env.NODE_TLS_REJECT_UNAUTHORIZED !== '0')
    end(3, `The certificate of ${url.host} is not trusted (${secured.authorizationError}).`);
  return secured;
}

/** Sends a request with no body, and gives the reply's status. */
async function request(socket, line, proxy) {
  const password = proxy?.username && decodeURIComponent(`${proxy.username}:${proxy.password}`);
  const authorization = password ? [`Proxy-Authorization: Basic ${Buffer.from(password).toString('base64')}`] : [];
  const headers = [`Host: ${target.hostname}:${portOf(target)}`, ...authorization];
  socket.write([`${line} HTTP/1.1`, ...headers, '', ''].join('\r\n'));
  const [reply] = await Promise.race([once(socket, 'data'), once(socket, 'close')]);
  if (!Buffer.isBuffer(reply)) throw new Error('The connection was closed with no reply.');
  return Number(reply.toString().split(' ')[1]);
}

async function reach() {
  const proxy = findProxy();
  // A SOCKS proxy is left to the agent.
  if (proxy && !/^https?:$/.test(proxy.protocol)) return;
  let socket = net.connect(portOf(proxy ?? target), hostOf(proxy ?? target));
  await once(socket, 'connect');
  if (proxy?.protocol === 'https:') socket = await handshake(socket, proxy);
  if (target.protocol === 'http:') {
    setTimeout(() => end(0), SILENCE_MS);
    const status = await request(socket, `HEAD ${proxy ? target.href : target.pathname}`, proxy);
    if (proxy && [407, 502, 504].includes(status)) throw new Error(`The proxy answered HTTP ${status}.`);
    return;
  }
  const status = proxy ? await request(socket, `CONNECT ${target.hostname}:${portOf(target)}`, proxy) : 200;
  if (status !== 200) throw new Error(`The proxy could not connect to it (HTTP ${status}).`);
  await handshake(socket, target);
}

setTimeout(() => end(1, `No answer in ${SECONDS} seconds.`), SECONDS * 1000);
reach().then(
  () => end(0),
  // A server that wants the agent's client certificate ends the handshake with an alert, so it was reached.
  (error) => end(/^ERR_SSL_.*ALERT_(HANDSHAKE_FAILURE|.*CERTIFICATE)/.test(error.code) ? 0 : 1, error.message || error.code),
);

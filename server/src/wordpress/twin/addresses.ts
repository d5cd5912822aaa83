import { BlockList, isIP } from 'node:net';

const PRIVATE = new BlockList();
for (const range of '127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 ::1/128 fc00::/7'.split(' ')) {
  const [address = '', bits] = range.split('/');
  PRIVATE.addSubnet(address, Number(bits), address.includes(':') ? 'ipv6' : 'ipv4');
}

/** Names that public DNS never gives out. */
const RESERVED = /^[^.]+$|\.(localhost|local|test|internal|home\.arpa)$/;

/** Whether the address could be one on the internet. Judged by its text alone. */
export function isPublic(url: string): boolean {
  const host = new URL(url).hostname.replace(/^\[|\]$|\.$/g, '');
  const family = isIP(host);
  return family ? !PRIVATE.check(host, family === 6 ? 'ipv6' : 'ipv4') : !RESERVED.test(host);
}

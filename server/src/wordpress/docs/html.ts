import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

const decoded = (text: string): string =>
  text.replace(/&(?:#(\d{1,6})|#x([\da-f]{1,5})|(\w+));/gi, (entity, decimal?: string, hex?: string, name?: string) =>
    name ? (ENTITIES[name] ?? entity) : String.fromCodePoint(decimal ? Number(decimal) : parseInt(hex ?? '', 16)),
  );

/** Raw HTML stays text, and so does a shortcode, which the docs site might otherwise run. */
export const toHtml = (markdown: string): string =>
  micromark(markdown, { extensions: [gfm()], htmlExtensions: [gfmHtml()] }).replaceAll('[', '&#91;');

/** What a reader sees, a block to a line. */
export const textOf = (html: string): string =>
  decoded(
    html
      .replace(/<!--.*?-->/gs, '')
      .replace(/<\/(p|h\d|li|tr|pre|div)>|<br ?\/?>/g, '\n')
      .replace(/<[^<>]*>/g, ''),
  )
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n\s*/g, '\n')
    .trim();

const IMAGE = /(?<=<img\b[^<>]*\ssrc=")[^"]*/g;

export const imagesIn = (html: string): string[] => [...html.matchAll(IMAGE)].map(([url]) => decoded(url));

/** Gives each image, in order, its new address. */
export function withImages(html: string, urls: readonly string[]): string {
  let at = 0;
  return html.replace(IMAGE, () => (urls[at++] ?? '').replaceAll('&', '&amp;').replaceAll('"', '&quot;'));
}

import { PRODUCT_POLICY_FILE } from '../../model/correction';
import { MAX_FILE_LENGTH } from '../../model/limits';
import { decodeText, EncodingError } from '../../system/read-text';
import type { LintFinding } from '../findings';
import type { PageKind } from '../rule';

/** The finding for a file whose saved bytes cannot be decoded. A check is source code, and may be in any encoding. */
export function encodingFinding(path: string, kind: PageKind | undefined, bytes: Buffer): LintFinding | undefined {
  if (kind === 'check' || (kind === undefined && path !== PRODUCT_POLICY_FILE)) return undefined;
  // `readSource` cuts a file of this size, perhaps inside a character. It is refused for its length.
  if (bytes.length >= MAX_FILE_LENGTH * 4) return undefined;
  try {
    decodeText(bytes, 'This file');
    return undefined;
  } catch (error) {
    if (!(error instanceof EncodingError)) throw error;
    const severity = kind === 'plain-agent' && !bytes.includes(0) ? 'warning' : 'error';
    return { file: path, line: error.line, column: 1, rule: 'format', severity, message: error.message };
  }
}

// Enough of JavaScript, Python and shell to tell code from comments and strings.

const DOUBLE = String.raw`"(?:[^"\\\n]|\\[^])*"?`;
const SINGLE = String.raw`'(?:[^'\\\n]|\\[^])*'?`;
const PIECES = {
  js: String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))|${DOUBLE}|${SINGLE}|\x60(?:[^\x60\\]|\\[^])*\x60?|(?<=[(,=:!&|?] ?)/(?:[^/\\\n]|\\.){1,200}/`,
  py: String.raw`(?<comment>#.*|(?<=(?:^|:\r?\n|\n\r?\n|#!.{0,60}\n)[ \t]{0,40})"""[^]*?(?:"""|$))|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${DOUBLE}|${SINGLE}`,
  sh: String.raw`(?<comment>(?<!\S)#.*)|\\.|"(?:[^"\\]|\\[^])*"?|'[^']*'?`,
};

export type Language = keyof typeof PIECES;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** The source with its comments blanked out, and with its strings blanked out as well. Offsets carry over. */
export function readScript(source: string, language: Language): { uncommented: string; bare: string } {
  let [uncommented, bare] = ['', ''];
  for (const { 0: piece, index, groups } of source.matchAll(new RegExp(PIECES[language], 'g'))) {
    const code = source.slice(bare.length, index);
    uncommented += code + (groups?.comment ? blank(piece) : piece);
    bare += code + blank(piece);
  }
  const rest = source.slice(bare.length);
  return { uncommented: uncommented + rest, bare: bare + rest };
}

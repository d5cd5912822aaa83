/** Offsets into a file's text, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

/** Why part of a file cannot be read. */
export interface Flaw {
  span: Span;
  message: string;
}

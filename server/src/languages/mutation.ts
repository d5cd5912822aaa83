/** What it takes to put small faults into a language's code. Lists of the grammar's node types are separated by spaces. */
export interface Mutation {
  /** Statements that can be dropped. */
  statements: string;
  /** Nodes that choose by a condition. */
  branches: string;
  /** Nodes that only declare, or only word an error: types, imports, annotations. */
  inert: string;
  /** How `true` and `false` are written. */
  booleans: readonly [string, string];
  /** A condition with a fixed value. A compiler may refuse code that leaves a name unused, so it may keep the old one. */
  force(condition: string, value: boolean): string;
  /** A statement that does nothing, in the place of this one. */
  drop(statement: string): string;
  /** What the language's tools print when code does not compile. */
  compileError: RegExp;
}

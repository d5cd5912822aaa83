import { AvaReader } from './ava';
import { BunReader } from './bun';
import { CargoReader } from './cargo';
import { CrashReader } from './crashes';
import { DenoReader } from './deno';
import { GoReader } from './go';
import { JasmineReader } from './jasmine';
import { JestReader } from './jest';
import { JunitReader } from './junit';
import { MinitestReader } from './minitest';
import { MochaReader } from './mocha';
import { MochaJsonReader } from './mocha-json';
import { NodeReader } from './node';
import { PestReader } from './pest';
import { PhpunitReader } from './phpunit';
import { PlaywrightReader } from './playwright';
import { PytestReader } from './pytest';
import { RspecReader } from './rspec';
import { TapReader } from './tap';
import { UnittestReader } from './unittest';
import { UvuReader } from './uvu';
import { VitestReader } from './vitest';
import { VitestJsonReader } from './vitest-json';

export const READERS = [
  PhpunitReader,
  MochaReader,
  MochaJsonReader,
  JestReader,
  VitestReader,
  VitestJsonReader,
  NodeReader,
  TapReader,
  PytestReader,
  UnittestReader,
  GoReader,
  CargoReader,
  AvaReader,
  BunReader,
  DenoReader,
  JasmineReader,
  MinitestReader,
  PestReader,
  PlaywrightReader,
  RspecReader,
  UvuReader,
  CrashReader,
  JunitReader,
];

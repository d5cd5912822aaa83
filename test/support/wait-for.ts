import { until } from './until';

/** Waits until `read` gives something that `wanted` accepts. A failure says what it gave last. */
export async function waitFor(read, wanted = Boolean, seconds = undefined) {
  let value;
  await until(async () => wanted((value = await read())), seconds).catch((cause) => {
    throw new Error(`Gave up waiting for ${wanted}. Last seen: ${JSON.stringify(value)}`, { cause });
  });
  return value;
}

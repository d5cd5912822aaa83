/**
 * Tests that go on from where others left off. One whose ground has failed fails at once and says so, and the rest
 * still run. `step` gives its title, to be named in a later step's `after`.
 */
export function steps() {
  const failed = new Set();
  return function step(title, { after = [], define = it }, test) {
    define(title, async () => {
      try {
        const missing = after.find((earlier) => failed.has(earlier));
        if (missing) throw new Error(`It cannot start, since this test failed: ${missing}`);
        await test();
      } catch (error) {
        failed.add(title);
        throw error;
      }
    });
    return title;
  };
}

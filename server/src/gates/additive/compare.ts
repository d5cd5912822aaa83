import { isGroup, type Group, type Unit } from './syntax';

/** A statement or entry that the base did not have. */
export interface Addition {
  unit: Unit;
  group: Group;
  /** The statements and entries that it lies in, outermost first. */
  within: Unit[];
}

/** Old code that is gone, moved or different, and the line of the new file where it was due. */
export interface Loss {
  lost: Unit;
  line: number;
}

/** How far to look for the new form of a unit that gained something: past an import and a registration. */
const LOOKAHEAD = 3;

/** What was added, if all that was there still stands in the same place. */
export function compare(before: Group, after: Group, within: Unit[] = []): Addition[] | Loss {
  const old = tally(before.units);
  const coming = tally(after.units);
  const additions: Addition[] = [];
  let at = 0;
  const take = (): Unit | undefined => {
    const unit = after.units[at++];
    if (unit) coming.set(unit.key, (coming.get(unit.key) ?? 0) - 1);
    return unit;
  };
  const addUpTo = (end: number): void => {
    while (at < end) {
      const unit = take();
      if (unit) additions.push({ unit, group: after, within });
    }
  };
  for (const unit of before.units) {
    const due = old.get(unit.key) ?? 0;
    old.set(unit.key, due - 1);
    if (after.units[at]?.key === unit.key || (coming.get(unit.key) ?? 0) >= due) {
      while (after.units[at]?.key !== unit.key) addUpTo(at + 1);
    } else {
      const results = after.units.slice(at, at + LOOKAHEAD).map((next) => compareUnits(unit, next, within));
      const index = results.findIndex(Array.isArray);
      const inner = results[index];
      if (!Array.isArray(inner)) {
        const line = after.units[at]?.line ?? after.lastLine;
        return results.find((result): result is Loss => !!result && 'lost' in result) ?? { lost: unit, line };
      }
      addUpTo(at + index);
      for (const addition of inner) additions.push(addition);
    }
    take();
  }
  addUpTo(after.units.length);
  return additions;
}

/** Undefined when they are not the same statement at all. */
function compareUnits(before: Unit, after: Unit, within: Unit[]): Addition[] | Loss | undefined {
  const alike =
    before.parts.length === after.parts.length &&
    before.parts.every((part, index) => {
      const other = after.parts[index];
      // A YAML key with no value yet may become a list or a map.
      const isVacant = isGroup(part) && part.text === '' && part.units.length === 0;
      return (isVacant || part.text === other?.text) && isGroup(part) === isGroup(other);
    });
  if (!alike) return undefined;
  let additions: Addition[] = [];
  for (const [index, part] of before.parts.entries()) {
    const other = after.parts[index];
    if (!isGroup(part) || !isGroup(other)) continue;
    const result = compare(part, other, [...within, after]);
    if ('lost' in result) return result;
    additions = additions.concat(result);
  }
  return additions;
}

function tally(units: readonly Unit[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { key } of units) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

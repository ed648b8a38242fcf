// The list in view and its threshold, and what those and the marks make of each phrase.

import { marksOn, overrides } from "marks.js";

export const review = { list: null, threshold: 0.5, overrides: new Map(), marked: [] };

/** Bring `review` up to date with the marks. */
export function applyMarks() {
  const { list } = review;
  const own = overrides().filter((override) => override.list === list.name);
  review.overrides = new Map(own.map(({ key, weight }) => [key, weight]));

  const marks = marksOn(list);
  const keys = new Set([...review.overrides.keys(), ...marks.map(({ key }) => key)]);
  review.marked = keys.size ? [...list.phrases, ...list.suggestions].filter(({ key }) => keys.has(key)) : [];
  // A mark from an earlier report may be for a phrase that this one does not hold.
  const held = new Set(review.marked.map(({ key }) => key));
  for (const { key, phrase, weight } of marks) {
    if (!held.has(key)) review.marked.push({ key, phrase, weight, ownWeight: null, clicks: 0, source: "mark" });
  }
}

/** The weight that a build with the marks would give, or null for a phrase that is not on the list. */
export const weightOf = (row) => review.overrides.get(row.key) ?? row.ownWeight;

const reaches = (weight, threshold) => weight !== null && weight >= threshold;
export const isKept = (row) => reaches(weightOf(row), review.threshold);

/** How many phrases a stop of the slider keeps: the warehouse's count, corrected for the marks. */
export function keptCount(threshold) {
  let kept = review.list.keptCounts.get(threshold);
  for (const row of review.marked) {
    kept += reaches(weightOf(row), threshold) - ("position" in row && row.weight >= threshold);
  }
  return kept;
}

export function resultOf(row) {
  if (weightOf(row) === null) return { className: "muted", text: "not listed" };
  return isKept(row) ? { className: "kept", text: "kept" } : { className: "dropped", text: "dropped" };
}

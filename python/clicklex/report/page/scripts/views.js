// Which rows the phrase table holds, and in what order.

import { searchKey } from "data.js";
import { count } from "dom.js";
import { isKept, review } from "review.js";

export const VIEWS = {
  all: { name: "All phrases", rows: () => review.list.phrases, note: () => "" },
  doubtful: {
    name: "Doubtful",
    rows: () => review.list.doubtful,
    note: ({ cut }) => `Near the threshold of ${cut} and much searched for, so a mark changes most here.`,
  },
  suggestions: {
    name: "Suggestions",
    rows: () => review.list.suggestions,
    note: ({ suggestions, suggestionCount }) =>
      "Queries that behave like members and are not on the list. Keep adds one, and drop stops it being suggested." +
      (suggestionCount > suggestions.length ? ` These are the best of ${count(suggestionCount)}.` : ""),
  },
  marked: {
    name: "Marked",
    rows: () => review.marked,
    note: () => "Your marks on this list, and the overrides that it already has. The download holds both.",
  },
};

const ORDERS = {
  phrase: (a, b) => (a.key > b.key) - (a.key < b.key),
  weight: (a, b) => a.weight - b.weight,
  clicks: (a, b) => a.clicks - b.clicks,
  longer: (a, b) => (a.containingClicks ?? 0) - (b.containingClicks ?? 0),
};

let sorted = {};

// Sorting is the slow step, so typing and sliding reuse it.
function inOrder(rows, sort) {
  if (!sort) return rows;
  if (sorted.from !== rows || sorted.sort !== sort) {
    const order = ORDERS[sort.column];
    sorted = { from: rows, sort, rows: [...rows].sort((a, b) => sort.direction * order(a, b)) };
  }
  return sorted.rows;
}

export function matchingRows({ view, sort, search, filter }) {
  let rows = inOrder(VIEWS[view].rows(), sort);
  const typed = search.trim().toLowerCase();
  if (typed) {
    const key = searchKey(typed);
    rows = rows.filter((row) => (key && row.key.includes(key)) || row.phrase.toLowerCase().includes(typed));
    // "It" must not be lost among all the titles that contain those letters.
    const closeness = (row) => (row.phrase === search) + (row.key === key);
    if (!sort) rows.sort((a, b) => closeness(b) - closeness(a));
  }
  return filter === "any" ? rows : rows.filter((row) => isKept(row) === (filter === "kept"));
}

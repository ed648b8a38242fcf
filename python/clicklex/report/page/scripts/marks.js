// Keep and drop marks: changes to the warehouse's overrides, which the browser remembers.

import { index } from "data.js";

const STORE = `clicklex/${index.warehouseId}`;
const idOf = (list, key) => JSON.stringify([list, key]);
const built = new Map(index.overrides.map((override) => [idOf(override.list, override.key), override]));
const builtWeight = (id) => built.get(id)?.weight ?? null;
const names = new Set(index.lists.map(({ name }) => name));
const listeners = [];

// A mark's weight is null if it takes an override away. `was` is the override that it replaced.
let stored = new Map();
let marks = new Map();
export let isRemembered = true;

function recall() {
  try {
    stored = new Map(JSON.parse(localStorage.getItem(STORE)));
  } catch {
    isRemembered = false;
  }
}

function announce() {
  // Where the warehouse has changed since a mark was made, it has the later word. The mark stays in
  // storage, because an earlier report still needs it.
  marks = new Map([...stored].filter(([id, mark]) => names.has(mark.list) && mark.was === builtWeight(id)));
  for (const listener of listeners) listener();
}

function remember() {
  try {
    localStorage.setItem(STORE, JSON.stringify([...stored]));
  } catch {
    isRemembered = false;
  }
  announce();
}

export const onMarks = (listener) => listeners.push(listener);
export const markCount = () => marks.size;
export const marksOn = (list) => [...marks.values()].filter((mark) => mark.list === list.name);

/** The overrides that the marks would leave: the warehouse's, changed and added to. */
export const overrides = () => [...new Map([...built, ...marks]).values()].filter(({ weight }) => weight !== null);

/** A row's override after the marks, or null. */
export function overrideOf(list, row) {
  const id = idOf(list.name, row.key);
  return marks.has(id) ? marks.get(id).weight : builtWeight(id);
}

/** Give a row this override, or take it away if the row has it already. */
export function toggleMark(list, row, wanted) {
  const id = idOf(list.name, row.key);
  const weight = overrideOf(list, row) === wanted ? null : wanted;
  const was = builtWeight(id);
  if (weight === was) stored.delete(id);
  else stored.set(id, { list: list.name, key: row.key, phrase: row.phrase, weight, was });
  remember();
}

export function discardMarks() {
  for (const id of marks.keys()) stored.delete(id);
  remember();
}

export function overridesFile() {
  const formula = new RegExp(index.formula);
  const cell = (text) => `"${formula.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
  // The phrase comes first: only there do its quotes hold in a spreadsheet that splits on `;`.
  const lines = overrides().map(({ list, phrase, weight }) => `${cell(phrase)},${cell(list)},${weight}\r\n`);
  // Without the byte order mark, Excel does not take the file for UTF-8.
  return new Blob(["\ufeffphrase,list_name,weight\r\n", ...lines], { type: "text/csv" });
}

// Another tab's marks.
addEventListener("storage", () => {
  recall();
  announce();
});
recall();
announce();

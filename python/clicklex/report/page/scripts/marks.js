// Keep and drop marks: changes to the warehouse's overrides, which the browser remembers.

import { index, keyOf } from "data.js";
import { recall, remember } from "storage.js";

const idOf = (list, key) => JSON.stringify([list, key]);
const built = new Map(
  index.overrides.map(({ list_name: list, normalized, phrase, alias, weight }) => {
    const key = keyOf(normalized, alias);
    return [idOf(list, key), { list, key, phrase, alias, weight }];
  }),
);
const builtWeight = (id) => built.get(id)?.weight ?? null;
const names = new Set(index.lists.map(({ name }) => name));
const listeners = [];

// A mark's weight is null if it takes an override away. `madeIn`, `downloadedFrom` and `appliedIn`
// are reports, each known by the time of its build. An applied mark is kept for earlier reports.
let stored = new Map();
let marks = new Map();
/** Marks that were downloaded from an earlier report, and that this build does not have. */
export let lapsed = new Map();

function announce() {
  const open = [...stored].filter(([, mark]) => names.has(mark.list) && !(mark.appliedIn <= index.builtAt));
  const differing = open.filter(([id, mark]) => mark.weight !== builtWeight(id));
  lapsed = new Map(differing.filter(([, mark]) => mark.downloadedFrom < index.builtAt));
  marks = new Map(differing.filter(([id]) => !lapsed.has(id)));
  for (const listener of listeners) listener();
}

function save() {
  remember("marks", [...stored]);
  announce();
}

export const onMarks = (listener) => listeners.push(listener);
export const markCount = () => marks.size;
export const marksOn = (list) => [...marks.values()].filter((mark) => mark.list === list.name);

/** How many marks no download holds. Undoing a downloaded mark counts as one. */
export const unsavedCount = () =>
  [...stored].filter(([id, mark]) => !mark.downloadedFrom && (marks.has(id) || mark.madeIn === index.builtAt)).length;

/** The overrides that the marks would leave: the warehouse's, changed and added to. */
export const overrides = () => [...new Map([...built, ...marks]).values()].filter(({ weight }) => weight !== null);

/** Give a row this override, or take it away if the row has it already. */
export function toggleMark(list, { key, phrase, alias, isListed, weight: listedWeight }, wanted) {
  const id = idOf(list.name, key);
  const weight = (marks.has(id) ? marks.get(id).weight : builtWeight(id)) === wanted ? null : wanted;
  const isInAFile = stored.get(id)?.isInAFile;
  const mark = { list: list.name, key, phrase, alias, weight, isInAFile, madeIn: index.builtAt };
  if (weight === builtWeight(id) && !isInAFile) stored.delete(id);
  else stored.set(id, { ...mark, listedWeight: isListed ? listedWeight : null });
  save();
}

export function discardMarks(which = marks) {
  for (const id of which.keys()) stored.delete(id);
  save();
}

export function renewLapsedMarks() {
  for (const [id, { downloadedFrom, ...mark }] of lapsed) stored.set(id, { ...mark, madeIn: index.builtAt });
  save();
}

/** The file of all overrides. From now on, the marks count as downloaded. */
export function download() {
  const formula = new RegExp(index.formula);
  const cell = (text) => (text ? `"${formula.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"` : "");
  // The phrase comes first: only there do its quotes hold in a spreadsheet that splits on `;`.
  const lines = [...new Map([...built, ...marks])].map(([id, { list, phrase, alias, weight }]) => {
    return `${[cell(phrase), cell(list), weight ?? "none", cell(alias), builtWeight(id)].join()}\r\n`;
  });
  for (const [id, mark] of stored) {
    if (marks.has(id) || mark.madeIn === index.builtAt) Object.assign(mark, { isInAFile: true, downloadedFrom: index.builtAt });
  }
  save();
  // Without the byte order mark, Excel does not take the file for UTF-8.
  return new Blob(["\ufeffphrase,list_name,weight,alias,replaces\r\n", ...lines], { type: "text/csv" });
}

// Another tab's marks.
addEventListener("storage", () => {
  stored = new Map(recall("marks"));
  announce();
});
stored = new Map(recall("marks"));
for (const [id, mark] of stored) {
  if (mark.madeIn < index.builtAt && mark.weight === builtWeight(id)) mark.appliedIn ??= index.builtAt;
}
save();

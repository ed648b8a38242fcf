// The mined pairs, which belong to the log and not to any list.

import { part, searchKey } from "data.js";
import { byId, count, fixed, pager, table, withMeter } from "dom.js";

const PAGE_SIZE = 10;

export async function showPairs() {
  const pairs = await part("pairs");
  if (!pairs) return;
  const [{ total }] = pairs;
  byId("pairs-note").textContent =
    "Natural-language queries, each with the keyword query that leads to the same pages." +
    (total > pairs.length ? ` These are the ${count(pairs.length)} most alike of ${count(total)}.` : "");

  let matches = pairs;
  let first = 0;
  const showRange = pager(byId("pair-pager"), PAGE_SIZE, (pages) => showFrom(first + pages * PAGE_SIZE));
  function showFrom(start) {
    first = start;
    const rows = matches
      .slice(first, first + PAGE_SIZE)
      .map((pair) => [pair.nl_query, pair.keyword_query, withMeter(fixed(pair.similarity), 0, pair.similarity, "kept")]);
    byId("pair-table").replaceChildren(table(["Natural language", "Keywords", "Similarity"], rows, 2));
    showRange(first, matches.length);
  }
  byId("pair-search").oninput = ({ target }) => {
    const key = searchKey(target.value);
    matches = pairs.filter((pair) => pair.nl_query.includes(key) || pair.keyword_query.includes(key));
    showFrom(0);
  };
  showFrom(0);
  byId("pairs").hidden = false;
}

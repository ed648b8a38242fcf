// Open a list, and keep the sections in step with its threshold and the marks.

import { showAgenda } from "agenda.js";
import { index, loadList } from "data.js";
import { byId, count, counted, element } from "dom.js";
import { showEvaluation, showFiguresAtThreshold } from "evaluation.js";
import { discardMarks, download, lapsed, markCount, onMarks, overrides, renewLapsedMarks, unsavedCount } from "marks.js";
import { showPairs } from "pairs.js";
import { openFirstView, refreshPhrases } from "phrases.js";
import { applyMarks, review } from "review.js";
import { showSites } from "sites.js";
import { isRemembered, recall, remember } from "storage.js";
import { showCoverage, showThreshold } from "weights.js";

const picker = byId("list");
const thresholds = new Map(recall("thresholds"));
// If the list's default threshold has changed, a remembered one may be on another scale.
const nameAndCut = ({ name, cut }) => `${name} ${cut}`;

async function openList() {
  const list = await loadList(picker.selectedIndex);
  if (list.place !== picker.selectedIndex) return;
  Object.assign(review, { list, threshold: thresholds.get(nameAndCut(list)) ?? list.cut });
  history.replaceState(null, "", `#${new URLSearchParams({ list: list.name })}`);
  document.title = `${list.name} · clicklex report`;
  byId("list-name").textContent = list.name;
  applyMarks();
  showCharts();
  openFirstView();
  showSites();
  showMarks();
  showSections();
}

function showCharts() {
  showAgenda();
  showThreshold();
  showCoverage();
  showEvaluation();
  showFiguresAtThreshold();
}

function showSections() {
  const links = [...document.querySelectorAll("section:not([hidden])")].map((section) => {
    const onclick = (event) => {
      // The address names the list, and must go on doing so.
      event.preventDefault();
      Object.assign(section, { tabIndex: -1 }).focus({ preventScroll: true });
      section.scrollIntoView();
    };
    return element("a", { href: `#${section.id}`, onclick }, section.dataset.name);
  });
  byId("sections").replaceChildren(...links);
}

function showMarks() {
  const { hasSignal, shownCount, phraseCount } = review.list;
  byId("mark-count").textContent = markCount() ? counted(markCount(), "new mark") : "No new marks";
  byId("unsaved").textContent = unsavedCount() ? `${count(unsavedCount())} not downloaded` : markCount() ? "all downloaded" : "";
  byId("unsaved").className = unsavedCount() ? "badge" : "muted";
  byId("lapsed").hidden = !lapsed.size;
  const examples = [...lapsed.values()].slice(0, 3).map(({ phrase, alias }) => alias ?? phrase);
  byId("lapsed-marks").textContent = `${counted(lapsed.size, "mark")} that you downloaded, such as ${examples.join(", ")}`;
  byId("discard").hidden = !markCount();
  byId("download").disabled = !markCount() && !unsavedCount() && !overrides().length;
  const notices = [
    !hasSignal && "The log's clicks carry no signal for this list, so they have no part in its weights.",
    shownCount < phraseCount &&
      `The table holds ${count(shownCount)} of the ${count(phraseCount)} phrases, the most clicked first.` +
        " Counts and charts cover them all. For more, run clicklex report with --max-phrases.",
    !isRemembered && "This browser does not let the page store marks. Download them before you close it.",
  ];
  byId("notices").replaceChildren(...notices.filter(Boolean).map((text) => element("p", { className: "notice" }, text)));
}

function setThreshold(threshold) {
  review.threshold = threshold;
  remember("thresholds", [...thresholds.set(nameAndCut(review.list), threshold)]);
  showAgenda();
  showThreshold();
  showFiguresAtThreshold();
  refreshPhrases();
}

function listen() {
  picker.onchange = openList;
  byId("threshold").oninput = byId("threshold-number").oninput = ({ target: { valueAsNumber: typed } }) => {
    if (!Number.isNaN(typed)) setThreshold(Math.round(1000 * Math.min(1, Math.max(0, typed))) / 1000);
  };
  byId("threshold-number").onblur = ({ target }) => (target.value = review.threshold);
  byId("reset").onclick = () => {
    byId("threshold").focus();
    setThreshold(review.list.cut);
  };
  byId("discard").onclick = () => confirm(`Discard ${counted(markCount(), "new mark")}, on all lists?`) && discardMarks();
  byId("download").onclick = () =>
    element("a", { href: URL.createObjectURL(download()), download: "overrides.csv" }).click();
  byId("renew").onclick = renewLapsedMarks;
  byId("forget").onclick = () => discardMarks(lapsed);
  onMarks(() => {
    applyMarks();
    showAgenda();
    showThreshold();
    refreshPhrases();
    showMarks();
  });
}

byId("sample").hidden = !index.isSample;
byId("about").textContent =
  `${counted(index.clickCount, "click")} on ${count(index.queryCount)} distinct queries · built ${index.builtOn}`;
byId("privacy").textContent =
  `A query is shown only with ${count(index.minSharedClicks)} or more people, or as many clicks in a log that names` +
  " no people, or if its log is public. The others count in the weights, but their text and sites are left out.";

await showPairs();
if (index.lists.length) {
  const named = new URLSearchParams(location.hash.slice(1)).get("list");
  picker.append(...index.lists.map(({ name }) => element("option", { selected: name === named }, name)));
  await openList();
  listen();
} else {
  for (const node of document.querySelectorAll("header > :not(.brand), #purpose, section:not(#pairs), footer > :not(#privacy)")) {
    node.hidden = true;
  }
}
byId("status").hidden = true;
document.querySelector("main").hidden = false;

// The spread of a list's weights around the threshold, and how much of it the log covers.

import { colour, draw, thresholdLine } from "charts.js";
import { index } from "data.js";
import { byId, count, counted, element, fixed, percent, table } from "dom.js";
import { findPhrase } from "phrases.js";
import { keptCount, review } from "review.js";

const BINS = 50;
const EXAMPLES = 3;

export function showThreshold() {
  const { list, threshold } = review;
  const [kept, all] = [keptCount(threshold), keptCount(0)];
  byId("kept").textContent = count(kept);
  byId("kept-of").textContent = `of ${counted(all, "phrase")}, ${percent(all && kept / all)}`;
  byId("min-weight").textContent = `--min-weight ${threshold}`;

  const slider = byId("threshold");
  slider.value = threshold;
  slider.style.setProperty("--at", `${100 * threshold}%`);
  slider.ariaValueText = `${threshold}, keeps ${count(kept)}`;
  if (document.activeElement !== byId("threshold-number")) byId("threshold-number").value = threshold;
  const cut = list.isRecommended ? "recommended" : "default";
  const isAtCut = threshold === list.cut;
  byId("reset").textContent = isAtCut ? `The ${cut} threshold` : `Back to the ${cut} ${list.cut}`;
  byId("reset").disabled = isAtCut;

  showNeighbours();
  drawHistogram(kept);
}

function showNeighbours() {
  const { list, threshold, overrides } = review;
  const below = list.phrases.findIndex(({ weight }) => weight < threshold);
  const edge = below < 0 ? list.phrases.length : below;
  for (const [id, start, step] of [["just-dropped", edge, 1], ["just-kept", edge - 1, -1]]) {
    const chips = [];
    for (let at = start; list.phrases[at] && chips.length < EXAMPLES; at += step) {
      const row = list.phrases[at];
      if (row.source === "override" || overrides.has(row.key)) continue;
      const title = `${row.phrase}: ${fixed(row.weight)}`;
      chips.push(element("button", { title, onclick: () => findPhrase(row) }, row.phrase));
    }
    byId(id).replaceChildren(...chips);
  }
}

function drawHistogram(kept) {
  const bins = Array.from({ length: BINS }, (_, bin) => bin);
  const reaching = [...bins.map((bin) => keptCount(bin / BINS)), 0];
  const bars = (name, shade, clamp) => ({
    type: "bar",
    x: bins.map((bin) => (bin + 0.5) / BINS),
    y: bins.map((bin) => clamp(reaching[bin], kept) - clamp(reaching[bin + 1], kept)),
    customdata: bins.map((bin) => `${fixed(bin / BINS, 2)} to ${fixed((bin + 1) / BINS, 2)}`),
    hovertemplate: `%{y:,} ${name}, weighing %{customdata}<extra></extra>`,
    marker: { color: colour(shade), line: { width: 0 } },
  });
  draw("histogram", [bars("kept", "kept", Math.min), bars("dropped", "dropped-soft", Math.max)], {
    barmode: "stack",
    bargap: 0.14,
    margin: { l: 48, r: 12, t: 8, b: 20, pad: 3 },
    xaxis: { range: [0, 1], dtick: 0.1, showgrid: false },
    yaxis: { nticks: 4, tickformat: "~s", rangemode: "tozero" },
    shapes: [thresholdLine(review.threshold)],
  });
}

export function showCoverage() {
  const { coverage, phraseCount } = review.list;
  const kinds = [
    [`Searched for, ${counted(index.minClicks, "click")} or more`, "kept"],
    ["Searched for, fewer clicks", "kept-soft"],
    ["Only inside longer queries", "violet"],
    ["Not in the log", "neutral"],
  ].map(([name, shade], at) => ({ name, shade, phrases: coverage[at] }));

  byId("covered").textContent = percent(1 - coverage.at(-1) / phraseCount);
  const rows = kinds.map(({ name, shade, phrases }) => [
    element("span", {}, element("span", { className: "swatch", style: `background: var(--${shade})` }), name),
    count(phrases),
    percent(phrases / phraseCount),
  ]);
  byId("coverage").replaceChildren(table(["", "Phrases", "Share"], rows));
  const bars = kinds.map(({ shade, phrases }) => ({
    type: "bar", orientation: "h", x: [phrases], hoverinfo: "skip", marker: { color: colour(shade), line: { width: 0 } },
  }));
  draw("coverage-chart", bars, {
    barmode: "stack",
    bargap: 0,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    xaxis: { visible: false, range: [0, phraseCount] },
    yaxis: { visible: false },
  });
}

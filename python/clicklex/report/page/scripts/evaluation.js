// How well each score finds labelled names, where the list has been evaluated.

import { colour, draw, thresholdLine } from "charts.js";
import { byId, counted, element, fixed, percent, table, withMeter } from "dom.js";
import { review } from "review.js";

const IN_USE = "in_use";
const MEASURES = [["precision", "precision", "kept"], ["recall", "recall", "dropped"], ["f1", "F1", "ink"]];
// The other scores start hidden, a click on the legend away.
const DRAWN = { [IN_USE]: "ink", weight: "kept", diff_ratio: "dropped", specificity: "violet", unweighted: "muted" };
const LAYOUT = { showlegend: true, legend: { orientation: "h", y: -0.2 }, margin: { l: 48, r: 12, t: 8, b: 40, pad: 3 } };
const axis = (text, top = 1.02) => ({ range: [0, top], dtick: 0.2, title: { text, standoff: 6 } });

export function showEvaluation() {
  const { evaluation } = review.list;
  byId("evaluation").hidden = !evaluation;
  if (!evaluation) return;
  const { scores, coverage, nameCount, testedOn } = evaluation;
  byId("evaluation-note").textContent =
    `The list holds ${percent(coverage)} of ${counted(nameCount, "labelled name")} (${testedOn}), which caps recall.` +
    " The figures are those of the last evaluation, before any later mark or override.";
  const rows = scores.map(({ name, threshold, precision, recall, f1 }) => [
    name === IN_USE ? element("b", {}, name) : name,
    ...[threshold, precision, recall].map((figure) => fixed(figure)),
    withMeter(fixed(f1), 0, f1, name === IN_USE ? "kept" : "muted"),
  ]);
  byId("scores").replaceChildren(table(["Score", "Threshold", "Precision", "Recall", "F1"], rows));

  const traces = scores.map(({ name, curve }, at) => ({
    name,
    x: curve.map(({ recall }) => recall),
    y: curve.map(({ precision }) => precision),
    mode: curve.length > 1 ? "lines" : "markers",
    line: { color: name in DRAWN ? colour(DRAWN[name]) : `hsl(${at * 67}, 45%, 55%)`, width: name === IN_USE ? 2.5 : 1.5 },
    visible: name in DRAWN || "legendonly",
    hovertemplate: `${name}: precision %{y:.3f}, recall %{x:.3f}<extra></extra>`,
  }));
  draw("score-curves", traces, { ...LAYOUT, xaxis: axis("recall"), yaxis: axis("precision") });
}

export function showFiguresAtThreshold() {
  const { list, threshold } = review;
  if (!list.evaluation) return;
  const curve = list.evaluation.scores.find(({ name }) => name === IN_USE)?.curve ?? [];
  // Thresholds fall, and a point's figures hold down to the next one.
  const point = curve.findLast((each) => each.threshold >= threshold) ?? { recall: 0, f1: 0 };
  byId("figures").replaceChildren(
    ...MEASURES.map(([measure, name]) => element("span", {}, element("strong", {}, fixed(point[measure])), ` ${name}`)),
  );
  const points = curve.length ? [...curve, { ...curve.at(-1), threshold: 0 }] : [];
  const traces = MEASURES.map(([measure, name, shade]) => ({
    name,
    x: points.map((each) => each.threshold),
    y: points.map((each) => each[measure]),
    mode: "lines",
    line: { shape: "hv", color: colour(shade), width: measure === "f1" ? 2.5 : 1.5 },
    hovertemplate: `${name} %{y:.3f} at %{x:.3f}<extra></extra>`,
  }));
  const shapes = [thresholdLine(threshold)];
  draw("threshold-curves", traces, { ...LAYOUT, xaxis: axis("threshold", 1), yaxis: axis(""), shapes });
}

// Plotly, in the page's colours. It reads markup in labels, so no user's text goes to it.

import { unpack } from "data.js";
import { byId } from "dom.js";

const waiting = new Map();
let library;

export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

async function loadLibrary() {
  const source = new Blob([await unpack("plotly")], { type: "text/javascript" });
  await new Promise((onload, onerror) => {
    const script = Object.assign(document.createElement("script"), { onload, onerror });
    script.src = URL.createObjectURL(source);
    document.head.append(script);
  });
}

/** Draw a chart at the next frame. Of several calls for one chart by then, only the last counts. */
export async function draw(id, traces, { xaxis, yaxis, ...layout }) {
  const axis = { fixedrange: true, zeroline: false, gridcolor: colour("line"), linecolor: colour("line") };
  waiting.set(id, [
    traces,
    {
      font: { family: getComputedStyle(document.body).fontFamily, size: 11, color: colour("muted") },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      hoverlabel: { bgcolor: colour("card"), bordercolor: colour("neutral"), font: { color: colour("ink") } },
      showlegend: false,
      dragmode: false,
      xaxis: { ...axis, ...xaxis },
      yaxis: { ...axis, ...yaxis },
      ...layout,
    },
  ]);
  await (library ??= loadLibrary());
  requestAnimationFrame(() => {
    for (const [each, figure] of waiting) Plotly.react(byId(each), ...figure, { displayModeBar: false, responsive: true });
    waiting.clear();
  });
}

export const thresholdLine = (x) => ({
  type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { color: colour("ink"), width: 1.5 },
});

// Bars and lines in SVG. A chart's x runs from 0 to 1, and its colours are the page's CSS variables.

import { byId, element, fixed } from "dom.js";

const MARGIN = { left: 48, right: 12, top: 8, bottom: 36 };
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
const steps = (count, size) => Array.from({ length: count + 1 }, (_, step) => step * size);

// A chart is drawn in pixels, so that its text keeps its size. It is redrawn when its box is resized.
const drawings = new Map();
const resizes = new ResizeObserver((boxes) => boxes.forEach(({ target }) => drawings.get(target)()));

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Draw the axes, what `marks` gives for the two scales, and a line at the threshold, if there is one. */
function draw(id, { yTicks, yLabel, threshold, titles }, marks) {
  const box = byId(id);
  drawings.set(box, () => {
    const [right, bottom] = [box.clientWidth - MARGIN.right, box.clientHeight - MARGIN.bottom];
    if (right <= MARGIN.left) return;
    const x = (value) => MARGIN.left + value * (right - MARGIN.left);
    const y = (value) => bottom - (value / yTicks.at(-1)) * (bottom - MARGIN.top);
    const axes = [
      shape("text", { x: x(0.5), y: bottom + 32, "text-anchor": "middle" }, titles[0]),
      shape("text", { transform: `translate(10 ${y(yTicks.at(-1) / 2)}) rotate(-90)`, "text-anchor": "middle" }, titles[1]),
      ...yTicks.flatMap((tick) => [
        shape("path", { class: "grid", d: `M${x(0)} ${y(tick)}H${right}` }),
        shape("text", { x: x(0) - 6, y: y(tick) + 4, "text-anchor": "end" }, yLabel(tick)),
      ]),
      ...steps(...(right > 480 ? [10, 0.1] : [5, 0.2])).map((tick) =>
        shape("text", { x: x(tick), y: bottom + 16, "text-anchor": "middle" }, fixed(tick, 1)),
      ),
    ];
    const cut = threshold == null ? [] : [shape("path", { class: "threshold", d: `M${x(threshold)} ${MARGIN.top}V${bottom}` })];
    box.replaceChildren(shape("svg", {}, ...axes, ...marks(x, y), ...cut));
  });
  drawings.get(box)();
  resizes.observe(box);
}

/** Stacked bars of equal width. Each stack is a list of `{ size, colour, title }`. */
export function drawBars(id, stacks, threshold, titles) {
  const most = Math.max(1, ...stacks.map((stack) => stack.reduce((sum, { size }) => sum + size, 0)));
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 4)));
  const step = power * [1, 2, 5, 10].find((factor) => 4 * factor * power >= most);
  draw(id, { yTicks: steps(Math.ceil(most / step), step), yLabel: compact, threshold, titles }, (x, y) =>
    stacks.flatMap((stack, at) => {
      const width = x(1 / stacks.length) - x(0);
      let top = 0;
      return stack.map(({ size, colour, title }) => {
        top += size;
        const place = { x: x(at / stacks.length) + 0.07 * width, y: y(top), width: 0.86 * width, height: y(0) - y(size) };
        return shape("rect", { class: "bars", ...place, style: `fill: ${colour}` }, shape("title", {}, title));
      });
    }),
  );
}

/** Lines of shares, each `{ name, colour, isBold, isHidden, points }`, and a legend that turns each on or off.
 *  A point is `[x, y, title]`. With `isStepped`, its y holds until the next x. */
export function drawLines(id, lines, { isStepped, threshold, titles }) {
  const legend = byId(`${id}-legend`);
  const isShown = (line) => [...legend.querySelectorAll("input")].find(({ name }) => name === line.name)?.checked ?? !line.isHidden;
  const entries = lines.map((line) => {
    const box = element("input", { type: "checkbox", name: line.name, checked: isShown(line), style: `accent-color: ${line.colour}` });
    return element("label", {}, box, line.name);
  });
  legend.replaceChildren(...entries);
  legend.onchange = () => drawings.get(byId(id))();

  draw(id, { yTicks: steps(5, 0.2), yLabel: (tick) => fixed(tick, 1), threshold, titles }, (x, y) =>
    lines.filter(isShown).map(({ colour, isBold, points }) => {
      const moves = points.map(([across, up], at) => (at && isStepped ? `H${x(across)}V${y(up)}` : `${at ? "L" : "M"}${x(across)} ${y(up)}`));
      // A long curve has more points than a pointer can tell apart.
      const dots = points
        .filter((_, at) => at % Math.ceil(points.length / 200) === 0)
        .map(([across, up, title]) => shape("circle", { cx: x(across), cy: y(up), r: 4 }, shape("title", {}, title)));
      const line = shape("path", { d: moves.join(""), "stroke-width": isBold ? 2.5 : 1.5 });
      return shape("g", { class: "line", style: `color: ${colour}` }, line, ...dots);
    }),
  );
}

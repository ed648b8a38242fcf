// Building blocks. Strings become text nodes, so nothing here can turn a phrase into markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child != null && child !== false));
  return node;
}

export const note = (text) => element("p", { className: "note" }, text);
export const count = (number) => number.toLocaleString("en");
export const clicks = (number) => (number ? count(number) : "–");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const fixed = (number, digits = 3) => number?.toFixed(digits).replace("-", "−") ?? "–";
export const signed = (number, digits) => (number > 0 ? "+" : "") + fixed(number, digits);
export const percent = (share) => (share > 0 && share < 0.001 ? "<0.1%" : `${fixed(100 * share, 1)}%`);

/** A table whose first `textColumns` columns are text, and the rest numbers. */
export function table(header, rows, textColumns = 1) {
  const row = (tag, cells) =>
    element("tr", {}, ...cells.map((cell, at) => element(tag, { className: at < textColumns ? "" : "number" }, cell)));
  return element(
    "table",
    {},
    element("thead", {}, row("th", header)),
    element("tbody", {}, ...rows.map((cells) => row("td", cells))),
  );
}

/** A figure, with a bar beside it that covers `from` to `to` of its track. */
export function withMeter(text, from, to, className) {
  const bar = element("i", { className });
  Object.assign(bar.style, { left: `${100 * Math.min(from, to)}%`, width: `${100 * Math.abs(to - from)}%` });
  return element("span", {}, text, element("span", { className: "meter" }, bar));
}

/** Fill a container with paging controls, and give the function that updates them. */
export function pager(container, pageSize, turn) {
  const range = element("span", { role: "status" });
  const previous = element("button", { ariaLabel: "Previous page", onclick: () => turn(-1) }, "‹");
  const next = element("button", { ariaLabel: "Next page", onclick: () => turn(1) }, "›");
  container.append(range, previous, next);
  return (first, total) => {
    const last = Math.min(first + pageSize, total);
    range.textContent = total ? `${count(first + 1)}–${count(last)} of ${count(total)}` : "No matches";
    previous.disabled = first === 0;
    next.disabled = last === total;
  };
}

"use strict";
// Tables and charts. Strings reach the page only as text nodes and attribute values.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false));
  return element;
}
const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const s = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const isKnown = (value) => value !== null && value !== undefined;
const known = (show) => (value) => (isKnown(value) ? show(value) : "unknown");
const number = known((value) =>
  value.toLocaleString("en", Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 }));
const ms = known((value) => `${number(value)} ms`);
const percent = known((share) => `${(share * 100).toFixed(1)}%`);
const bytes = known((count) =>
  Math.abs(count) >= 2 ** 20 ? `${number(count / 2 ** 20)} MiB` : Math.abs(count) >= 10240 ? `${number(count / 1024)} KiB` : `${number(count)} B`);
const code = (text) => isKnown(text) && h("code", {}, text);
const prose = (text) => text.split(/`+/).map((part, index) => (index % 2 ? code(part.replaceAll("\\|", "|")) : part));
const chainText = (chain) => chain.replace(/^frame;/, "").replaceAll(";", " › ");
const kind = (category) => ["script", "api"].find((it) => category.startsWith(it)) ?? "engine";
const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);

// A column is [heading, value of a row, how to show that]. One that has a `show` of numbers is aligned right.
function table(columns, rows, empty = "None.") {
  if (!rows.length) return h("p", { class: "faint" }, empty);
  const style = (show) => ([number, ms, percent, bytes].includes(show) || show?.isNumber ? { class: "number" } : {});
  const body = h("tbody");
  const fill = () => body.replaceChildren(...rows.map((row) =>
    h("tr", {}, columns.map(([, value, show]) => h("td", style(show), show ? show(value(row), row) : value(row))))));
  const headings = columns.map(([title, value, show]) => {
    const heading = h("th", style(show), h("button", {}, title));
    heading.onclick = () => {
      const was = heading.getAttribute("aria-sort");
      const descends = was ? was === "ascending" : "class" in style(show);
      headings.forEach((it) => it.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", descends ? "descending" : "ascending");
      const order = (a, b) => (a === b ? 0 : !isKnown(a) || a < b ? -1 : 1);
      rows = rows.toSorted((a, b) => order(value(a), value(b)) * (descends ? -1 : 1));
      fill();
    };
    return heading;
  });
  fill();
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, h("tr", {}, headings)), body));
}

// `series` holds [frame, milliseconds, is a hitch].
function frameChart(series, { target, markers = [], width = 1230, top = most(series.map((it) => it[1])) }) {
  if (!series.length) return h("p", { class: "faint" }, "Unknown: no frame was measured.");
  const [left, height, foot] = [62, 190, 170];
  const [first, last] = [series[0][0], series.at(-1)[0]];
  const step = (width - left - 10) / series.length;
  const x = (frame) => left + ((frame - first) / Math.max(last - first, 1)) * (width - left - 10 - step);
  const y = (value) => foot - (value / (top || 1)) * (foot - 14);
  const rule = (value, colour, dashes = "") =>
    s("line", { x1: left, x2: width - 10, y1: y(value), y2: y(value), stroke: colour, "stroke-dasharray": dashes });
  return s("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "Frame times" },
    [0, 0.5, 1].map((part) => [rule(top * part, "var(--rule)"), s("text", { x: left - 6, y: y(top * part) + 4, "text-anchor": "end" }, ms(top * part))]),
    series.map(([frame, value, isHitch]) =>
      s("rect", { x: x(frame), y: y(value), width: Math.max(step, isHitch ? 2 : 1), height: foot - y(value), fill: isHitch ? "var(--bad)" : "var(--calm)" },
        s("title", {}, `Frame ${frame}: ${ms(value)}`))),
    target <= top && [rule(target, "var(--bad)", "5 4"), s("text", { x: left + 4, y: y(target) - 4 }, `target ${ms(target)}`)],
    markers.filter(([frame]) => frame >= first && frame <= last).map(([frame, what, label]) =>
      s("path", { d: `M${x(frame)} ${foot + 1}l4 7h-8z`, fill: "var(--mark)" }, s("title", {}, `${what}: ${label}`))),
    s("text", { x: left, y: height - 3 }, `frame ${first}`),
    s("text", { x: width - 10, y: height - 3, "text-anchor": "end" }, `frame ${last}`));
}

function box(category, depth, start, length, label, title) {
  const place = `top:${depth * 20}px;left:${start * 100}%;width:${length * 100}%`;
  return h("div", { class: `box ${kind(category)}`, style: place, title }, label);
}

function timeline({ title, frame, start_ns, length_ns, slices }, threads, names) {
  const lanes = threads.map((thread, index) => {
    const own = slices.filter((it) => it[0] === index && names[it[1]]).sort((a, b) => a[2] - b[2] || b[3] - a[3]);
    const open = [];
    let deepest = 1;
    const boxes = own.map(([, symbol, start, length]) => {
      while (open.length && open.at(-1) <= start) open.pop();
      open.push(start + length);
      deepest = Math.max(deepest, open.length);
      const { chain, category, source, line } = names[symbol];
      const [from, to] = [start, start + length].map((it) => Math.min(Math.max((it - start_ns) / length_ns, 0), 1));
      const tip = `${chainText(chain)}\n${ms(length / 1e6)}${source ? `\n${source}:${line}` : ""}`;
      return box(category, open.length - 1, from, to - from, chain.split(";").at(-1), tip);
    });
    const track = h("div", { class: "track", style: `height:${deepest * 20}px` }, boxes);
    return [thread, (thread.core || own.length > 0) && h("div", { class: "lane" }, code(thread.name), track)];
  });
  const order = (a, b) => b.core - a.core || a.name.localeCompare(b.name, "en", { numeric: true });
  return [h("h3", {}, `${title}: frame ${frame}, ${ms(length_ns / 1e6)}`), lanes.sort((a, b) => order(a[0], b[0])).map((it) => it[1])];
}

// `chains` holds [chain, category, self milliseconds]. A click zooms in, and one on the top row out.
function flameGraph(chains) {
  const node = (name, parent) => ({ name, parent, category: "engine", total: 0, children: new Map() });
  const root = node("all threads");
  for (const [chain, category, self] of chains) {
    let at = root;
    root.total += self;
    for (const name of chain.split(";")) {
      if (!at.children.has(name)) at.children.set(name, node(name, at));
      at = at.children.get(name);
      at.total += self;
    }
    at.category = category;
  }
  if (!root.total) return h("p", { class: "faint" }, "Unknown: no measured frame is traced.");
  const track = h("div", { class: "track flame" });
  const draw = (top) => {
    const boxes = [];
    let deepest = 0;
    const place = (at, depth, start) => {
      const tip = `${at.name}\n${ms(at.total)} a frame, ${percent(at.total / root.total)}`;
      const element = box(at.category, depth, start, at.total / top.total, at.name, tip);
      element.onclick = () => draw(at === top ? at.parent ?? root : at);
      boxes.push(element);
      deepest = Math.max(deepest, depth + 1);
      for (const child of [...at.children.values()].sort((a, b) => b.total - a.total)) {
        if (child.total / top.total > 0.0005) place(child, depth + 1, start);
        start += child.total / top.total;
      }
    };
    place(top, 0, 0);
    track.style.height = `${deepest * 20}px`;
    track.replaceChildren(...boxes);
  };
  draw(root);
  return track;
}

// Elements for the parts of a view (render/interaction/view.py). All text goes in as text, never as markup.

import { send } from "./socket.js";

const ICONS = { Play: "\u25B6\uFE0E", Pause: "\u275A\u275A", Next: "\u203A", Back: "\u2039" };
const css = (colour) => `rgb(${colour.join(" ")})`;

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function paragraph({ text, colour, size, bold }) {
  const element = make("p", { textContent: text, hidden: !text });
  Object.assign(element.style, { color: css(colour), fontSize: `${size + 1}px`, fontWeight: bold ? "bold" : "" });
  return element;
}

export function button({ label, action, chosen, icon, asks_for_photo }) {
  return make("button", {
    textContent: ICONS[icon] ?? label,
    ariaLabel: label,
    className: chosen ? "chosen" : "",
    disabled: !action,
    onclick: () => (asks_for_photo ? document.getElementById("camera").click() : send({ kind: "activate", action })),
  });
}

function card({ lines, action, chosen, stripe, close, follow }) {
  const box = make(action ? "button" : "div", { className: chosen ? "card chosen" : "card" }, ...lines.map(paragraph));
  if (action) box.onclick = () => send({ kind: "activate", action });
  if (stripe) box.style.borderLeftColor = css(stripe);
  if (follow) box.dataset.follow = follow;
  return close ? make("div", { className: "closable" }, box, button(close)) : box;
}

function diagram({ rim, arrow, points }) {
  const reach = 1.25 * Math.max(...rim.flat().map(Math.abs));
  const line = (ring) => ring.map(([x, y]) => `${x},${-y}`).join(" ");
  return shape(
    "svg",
    { class: "diagram", viewBox: [-reach, -reach, 2 * reach, 2 * reach], fill: "none", stroke: "currentColor" },
    shape("polygon", { points: line(rim) }),
    shape("polyline", { points: line(arrow) }),
    ...points.map(([[x, y], colour, radius]) => shape("circle", { cx: x, cy: -y, r: (radius * reach) / 55, fill: css(colour) })),
  );
}

function die({ name, face, colour, action, chosen }) {
  const element = make("button", { textContent: face || "?", ariaLabel: name, className: chosen ? "die picked" : "die" });
  if (action) element.onclick = () => send({ kind: "activate", action });
  element.style.background = css(colour);
  return element;
}

function row({ buttons, label }) {
  const side = make("div", { className: "row" }, ...buttons.map(button));
  return label ? make("div", { className: "labelled" }, make("span", {}, label), side) : side;
}

const BLOCKS = {
  Heading: ({ text }) => make("h3", { textContent: text }),
  Text: ({ lines }) => make("div", {}, ...lines.map(paragraph)),
  Pairs: ({ rows }) => make("dl", {}, ...rows.flatMap(([label, value]) => [make("dt", {}, label), make("dd", {}, value)])),
  Row: row,
  Card: card,
  Diagram: diagram,
  Dice: ({ dice }) => make("div", { className: "dice" }, ...dice.map(die)),
  Gap: () => make("div"),
};

export const block = (data) => BLOCKS[data.type](data);

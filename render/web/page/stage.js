// The picture of the table. Panning, pinching and the loupe move the last picture at once; a new one follows.

import { send } from "./socket.js";

const [stage, scene, drawings, loupe, magnified] = ["stage", "scene", "drawings", "loupe", "magnified"].map((id) =>
  document.getElementById(id),
);
// In pixels: how far a press may move and still be a tap, and the loupe's width.
const SLOP = 6, LOUPE = 120, MAGNIFICATION = 3;

// The pixel at which the table's origin lies, and pixels to a millimetre: now, and as the picture was drawn.
const camera = { x: 0, y: 0, scale: 1 };
let drawnFor = camera, wantsLoupe = false;
const pointers = new Map();
// "down" until the pointer moves, "asking" until the table says whether it takes the press, then "drag" or "pan".
let state = null, start, radius;

export function showTable(frame, answered) {
  while (drawings.children.length > frame.keep_drawings) drawings.lastChild.remove();
  drawings.insertAdjacentHTML("beforeend", frame.drawings);
  frame.parts.forEach((markup, index) => {
    if (markup === null) return;
    if (index < scene.children.length) scene.children[index].outerHTML = markup;
    else scene.insertAdjacentHTML("beforeend", markup);
  });
  while (scene.children.length > frame.parts.length) scene.lastChild.remove();
  [drawnFor, wantsLoupe] = [frame.camera, frame.loupe];
  if (frame.camera_moved) Object.assign(camera, { x: drawnFor.x, y: drawnFor.y, scale: drawnFor.scale });
  if (answered?.kind === "press" && state === "asking") state = frame.dragging ? "drag" : "pan";
  placePicture();
}

export function sendSize() {
  if (stage.clientWidth && stage.clientHeight) send({ kind: "resize", camera: sized() });
}

function sized() {
  return { ...camera, width: stage.clientWidth, height: stage.clientHeight };
}

function placePicture() {
  const zoom = camera.scale / drawnFor.scale;
  scene.setAttribute("transform", `translate(${camera.x - drawnFor.x * zoom} ${camera.y - drawnFor.y * zoom}) scale(${zoom})`);
}

// Moves the point of the table at the pixel `from` to the pixel `to`, and zooms about it.
function move(from, to, factor = 1) {
  const scale = Math.min(Math.max(camera.scale * factor, 0.05), 100), zoom = scale / camera.scale;
  Object.assign(camera, { x: to.x + (camera.x - from.x) * zoom, y: to.y + (camera.y - from.y) * zoom, scale });
  placePicture();
  send({ kind: "look", camera: sized() });
}

function showLoupe({ x, y }) {
  const top = y > 1.4 * LOUPE ? y - 1.4 * LOUPE : y + 0.4 * LOUPE;
  const left = Math.min(Math.max(x - LOUPE / 2, 0), stage.clientWidth - LOUPE);
  Object.assign(loupe.style, { display: "block", left: `${left}px`, top: `${top}px` });
  magnified.setAttribute("transform", `translate(${LOUPE / 2} ${LOUPE / 2}) scale(${MAGNIFICATION}) translate(${-x} ${-y})`);
}

function pixelOf(event) {
  const box = stage.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

const touch = (kind, pixel) => send({ kind, ...pixel, radius, camera: sized() });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

stage.onpointerdown = (event) => {
  if (state === "drag" || state === "asking") return;
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, (start = pixelOf(event)));
  radius = event.pointerType === "touch" ? 14 : 4;
  state = pointers.size > 1 || event.button ? "pan" : "down";
};

stage.onpointermove = (event) => {
  const last = pointers.get(event.pointerId), pixel = pixelOf(event);
  if (!last) return;
  if (state === "down" && apart(pixel, start) > SLOP) {
    state = "asking";
    touch("press", start);
  }
  if (state === "pan") {
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) move(between(last, other), between(pixel, other), apart(pixel, other) / (apart(last, other) || 1));
    else move(last, pixel);
    pointers.set(event.pointerId, pixel);
  } else if (state === "drag") {
    touch("drag", pixel);
    if (wantsLoupe) showLoupe(pixel);
  }
};

stage.onpointerup = stage.onpointercancel = (event) => {
  if (!pointers.delete(event.pointerId)) return;
  if (state === "down" && event.type === "pointerup") touch("tap", start);
  if (state === "drag" || state === "asking") ["drag", "release"].forEach((kind) => touch(kind, pixelOf(event)));
  if (!pointers.size) state = null;
  loupe.style.display = "none";
};

stage.onwheel = (event) => {
  event.preventDefault();
  move(pixelOf(event), pixelOf(event), Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)));
};

stage.oncontextmenu = (event) => event.preventDefault();
new ResizeObserver(sendSize).observe(stage);

// Shows each view that the table sends. No rule, geometry or ruling is worked out or worded here.

import { block, button, make } from "./blocks.js";
import { connect, ownAddress, send } from "./socket.js";
import { sendSize, showTable } from "./stage.js";

const $ = (id) => document.getElementById(id);
const shown = new Map();

// Rebuilds an element only if its data has changed, so that a press is never lost to a new frame.
function fill(id, data, build) {
  const text = JSON.stringify(data);
  if (shown.get(id) !== text) $(id).replaceChildren(...data.map(build));
  shown.set(id, text);
}

function changed(name, value) {
  const before = shown.get(name);
  shown.set(name, value);
  return before !== value;
}

function showScreen(screen) {
  $("start").hidden = screen.type !== "StartView";
  $("table").hidden = !$("start").hidden;
  if (screen.type === "StartView") return fill("start", screen.menu, block);
  document.title = screen.title;
  fill("own-tools", [...screen.history, ...screen.tools], button);
  fill("tabs", screen.tabs, button);
  fill("footer", screen.footer, button);
  fill("panel", screen.panel, block);
  showBar(screen.bar);
  if (changed("subject", screen.subject)) $("panel").scrollTop = 0;
  const followed = $("panel").querySelector("[data-follow]");
  if (changed("follow", followed?.dataset.follow)) followed?.scrollIntoView({ block: "start" });
  markMore();
}

// A phone shows no scroll bar, so an arrow says that the panel goes on.
function markMore() {
  const { scrollTop, clientHeight, scrollHeight } = $("panel");
  $("more").hidden = scrollTop + clientHeight > scrollHeight - 16;
}
$("panel").onscroll = markMore;
new ResizeObserver(markMore).observe($("panel"));

const slider = make("input", { type: "range", step: "any", ariaLabel: "Timeline" });
slider.oninput = () => send({ kind: "seek", position: slider.valueAsNumber });

function showBar(bar) {
  if (typeof bar === "string") return fill("bar", [bar], (text) => make("p", {}, text));
  fill("bar", [bar.transport], (buttons) => make("div", { className: "row" }, ...buttons.map(button), slider));
  slider.max = bar.events.length;
  if (!slider.matches(":active")) slider.value = bar.position;
}

function showDialog(dialog) {
  if (!dialog) return $("dialog").close();
  const typed = (kind) => {
    const inputs = [...$("dialog-fields").querySelectorAll("input, textarea")];
    send({ kind, dialog: dialog.number, texts: Object.fromEntries(inputs.map((input) => [input.name, input.value])) });
  };
  // What is being typed is the page's own, so the fields are rebuilt only when other fields take their place.
  const fresh = changed("fields", JSON.stringify([dialog.number, dialog.fields.map((field) => field.name)]));
  if (fresh) {
    const rows = Object.values(Object.groupBy(dialog.fields, (field) => field.row || field.name));
    $("dialog-fields").replaceChildren(...rows.flatMap((fields) => fieldRow(fields, typed)));
  }
  $("dialog-title").textContent = dialog.title;
  $("dialog-error").textContent = dialog.error;
  $("dialog").className = dialog.kind;
  const searched = changed("search", dialog.kind === "list" && dialog.fields[0].text);
  fill("dialog-body", dialog.body, block);
  fill("dialog-buttons", dialog.buttons, button);
  if (!$("dialog").open) $("dialog").showModal();
  // A closed dialog cannot be scrolled, so this comes last.
  if (fresh || searched) $("dialog-scroll").scrollTop = 0;
}

function fieldRow(fields, typed) {
  const [{ row, about }] = fields;
  const boxes = fields.map(({ name, label, text, placeholder, many_lines }) => {
    const input = make(many_lines ? "textarea" : "input", { name, value: text, placeholder, autocomplete: "off", autocapitalize: "off", spellcheck: false });
    input.oninput = () => typed("fill");
    if (!many_lines) input.addEventListener("keydown", (event) => event.key === "Enter" && typed("submit"));
    return make("label", {}, label || name, input);
  });
  return [about && make("p", {}, about), row && make("h3", {}, row), make("div", { className: "row" }, ...boxes)].filter(Boolean);
}

function job({ label, fraction, stop }) {
  const bar = make("div", { className: "card" }, label, make("progress", fraction ? { value: fraction } : {}));
  return stop ? make("div", { className: "row" }, bar, button(stop)) : bar;
}

function showFrame(frame, answered) {
  if (frame.view) {
    const { screen, dialog, message, jobs } = frame.view;
    showScreen(screen);
    showDialog(dialog);
    fill("messages", [message, ...jobs].filter(Boolean), (each) => (each.type === "JobView" ? job(each) : block(each)));
  }
  showTable(frame, answered);
}

function showLine(online) {
  $("offline").hidden = online;
  document.body.classList.toggle("offline", !online);
  if (online) sendSize();
}

$("camera").onchange = async () => {
  const [photo] = $("camera").files;
  $("sending").hidden = false;
  try {
    const response = await fetch(`${ownAddress}/photo`, { method: "POST", body: photo });
    $("failure").textContent = await response.text();
  } catch {
    $("failure").textContent = "The photo did not arrive. Try again.";
  }
  $("camera").value = "";
  $("sending").hidden = true;
  $("failure").hidden = !$("failure").textContent;
};
$("failure").onclick = () => ($("failure").hidden = true);

$("share").onclick = () => {
  $("shared-picture").src = $("shared-save").href = `${ownAddress}/ruling.png?${Date.now()}`;
  $("shared").showModal();
};
$("shared-close").onclick = () => $("shared").close();

// Escape, or a phone's Back, presses the dialog's own Cancel.
$("dialog").oncancel = (event) => {
  event.preventDefault();
  send({ kind: "cancel" });
};

connect(showFrame, showLine);

// The connection to the table. One message is under way at a time, so a slow network never builds up a backlog.

// Of two such messages in a row, only the later matters.
const REPLACEABLE = new Set(["drag", "look", "resize", "seek", "fill"]);

sessionStorage.visitor ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
export const ownAddress = `visitors/${sessionStorage.visitor}`;

let socket, waiting = [], underWay = null;

export function connect(onFrame, onLine) {
  socket = new WebSocket(new URL(`${ownAddress}/socket`, location.href.replace("http", "ws")));
  socket.onopen = () => onLine(true);
  socket.onmessage = (event) => {
    const frame = JSON.parse(event.data);
    const answered = frame.answer ? underWay : null;
    if (frame.answer) underWay = null;
    onFrame(frame, answered);
    sendNext();
  };
  socket.onclose = () => {
    [waiting, underWay] = [[], null];
    onLine(false);
    setTimeout(connect, 1000, onFrame, onLine);
  };
}

export function send(message) {
  if (REPLACEABLE.has(message.kind) && waiting.at(-1)?.kind === message.kind) waiting.pop();
  waiting.push(message);
  sendNext();
}

function sendNext() {
  if (!underWay && waiting.length && socket.readyState === WebSocket.OPEN) {
    underWay = waiting.shift();
    socket.send(JSON.stringify(underWay));
  }
  document.body.ariaBusy = Boolean(underWay);
}

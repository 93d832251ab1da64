// One move is under way at a time. Moves made meanwhile replace each other, so nothing queues up.
function render({ model, el }) {
  const root = panelIn(el, "div", "explorer");
  root.innerHTML = '<p class="aside"></p><div class="controls"></div><img draggable="false"><div role="status"></div>';
  const [caption, controls, picture, readout] = root.children;

  let busy = false, held = null, chosen = 0;
  const waiting = [];
  function send(message) {
    const last = waiting.at(-1);
    const same = last && message.action !== "press" && last.action === message.action && last.name === message.name;
    waiting.splice(waiting.length - (same ? 1 : 0), 1, message);
    sendNext();
  }
  function sendNext() {
    if (busy || !waiting.length) return;
    busy = true;
    model.send(waiting.shift());
  }

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const parts = {};
  for (const control of model.get("panel").controls) {
    const { name, kind, label } = control;
    if (kind === "button") {
      controls.append(make("button", { textContent: label, onclick: () => send({ action: "press", name }) }));
      continue;
    }
    const input = kind === "menu" ? make("select") : make("input", { type: kind === "slider" ? "range" : "checkbox" });
    if (kind === "slider") Object.assign(input, { min: control.low, max: control.high, step: control.step });
    for (const text of control.options ?? []) input.append(make("option", { textContent: text }));
    const value = () => ({ slider: input.valueAsNumber, menu: input.selectedIndex, switch: input.checked })[kind];
    input.name = name;
    input.oninput = () => send({ action: "set", name, value: value() });
    const wrapper = make("label"), output = make("output");
    wrapper.append(...{ slider: [label, input, output], menu: [label, input], switch: [input, label] }[kind]);
    controls.append(wrapper);
    parts[name] = { input, output, property: { slider: "value", menu: "selectedIndex", switch: "checked" }[kind] };
  }
  caption.textContent = picture.alt = model.get("panel").caption;

  // Positions are fractions of the picture, from its lower left corner.
  function position(event) {
    const box = picture.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
  }
  function handleAt(event) {
    const [x, y] = position(event), box = picture.getBoundingClientRect();
    const distances = model.get("frame").handles.map(([a, b]) => Math.hypot((a - x) * box.width, (b - y) * box.height));
    return Math.min(...distances) < 18 ? distances.indexOf(Math.min(...distances)) : null;
  }
  picture.onpointerdown = (event) => {
    if ((held = handleAt(event)) === null) return;
    picture.setPointerCapture(event.pointerId);
    send({ action: "grab", name: (chosen = held) });
  };
  picture.onpointerup = picture.onpointercancel = () => (held = null);
  picture.onpointermove = (event) => {
    if (held !== null) send({ action: "drag", name: held, value: position(event) });
    else picture.style.cursor = handleAt(event) === null ? "" : "grab";
  };
  picture.onkeydown = (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (step) send({ action: "press", name: chosen, value: step });
    else if (event.key === " ") send({ action: "grab", name: (chosen = (chosen + 1) % model.get("frame").handles.length) });
    else return;
    event.preventDefault();
  };

  function show() {
    const frame = model.get("frame");
    picture.src = frame.picture;
    if (frame.handles.length) picture.tabIndex = 0;
    readout.innerHTML = frame.readout;
    // Never shrinking keeps the page below from jumping about.
    readout.style.minHeight = `${readout.offsetHeight}px`;
    for (const [name, { input, output, property }] of Object.entries(parts)) {
      const [value, text] = frame.values[name];
      output.textContent = text;
      if (!waiting.length && !input.matches(":active")) input[property] = value;
    }
    busy = false;
    sendNext();
  }
  model.on("change:frame", show);
  show();
}

export default { render };

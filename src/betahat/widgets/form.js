// The kernel writes the form and marks it. This only carries keystrokes there and marks back.

function render({ model, el }) {
  const form = panelIn(el, "form", "form");
  form.innerHTML = '<div></div><div class="buttons"></div><div role="status"></div><p class="note" role="alert" hidden></p>';
  const [sheet, buttons, response, offline] = form.children;

  const inputs = () => [...sheet.querySelectorAll("input")];
  // What the kernel has not confirmed waits in the browser, so typing into a dead form loses nothing.
  const shelf = () => `betahat/${model.get("sheet").name}`;
  let sent = {}, timer;
  function send(action) {
    const boxes = Object.fromEntries(new FormData(form));
    localStorage.setItem(shelf(), JSON.stringify(boxes));
    sent = { number: Date.now() + Math.random(), shelf: shelf() };
    clearTimeout(timer);
    timer = setTimeout(showOffline, 3000);
    model.send({ action, boxes, number: sent.number });
  }

  // The marks on show belong to what stood in the boxes before.
  function showOffline() {
    offline.hidden = false;
    showReply({ ...model.get("reply"), marks: {}, read: {}, html: "" });
  }

  function showSheet() {
    sheet.innerHTML = model.get("sheet").html;
    offline.textContent = model.get("sheet").offline;
    const unsent = JSON.parse(localStorage.getItem(shelf())), boxes = unsent ?? model.get("boxes");
    for (const input of inputs()) {
      if (input.type === "radio") input.checked = boxes[input.name] === input.value;
      else input.value = boxes[input.name] ?? "";
    }
    showReply();
    if (unsent) send("type");
  }

  function showReply(reply = model.get("reply")) {
    if (reply.heard === sent.number) {
      clearTimeout(timer);
      offline.hidden = true;
      localStorage.removeItem(sent.shelf);
    }
    for (const input of inputs()) {
      const [status, sign] = (input.type === "text" || input.checked) && reply.marks[input.name] || ["", ""];
      const box = input.parentElement;
      box.dataset.status = status;
      box.querySelector(".mark").textContent = sign;
      input.setAttribute("aria-invalid", ["wrong", "unreadable"].includes(status));
      if (input.type === "text") box.querySelector("small").textContent = reply.read[input.name] ?? "";
    }
    // Buttons are reused, so that the one in use keeps the keyboard's focus.
    while (buttons.children.length > reply.buttons.length) buttons.lastChild.remove();
    reply.buttons.forEach(([action, label], i) => {
      const button = buttons.children[i] ?? buttons.appendChild(document.createElement("button"));
      Object.assign(button, { type: "button", textContent: label, onclick: () => send(action) });
    });
    if (response.shown !== reply.html) response.innerHTML = response.shown = reply.html;
  }

  form.addEventListener("input", () => send("type"));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.tagName === "INPUT" && !event.isComposing) {
      event.preventDefault();
      send("check");
    }
  });
  model.on("change:sheet", showSheet);
  model.on("change:reply", () => showReply());
  showSheet();
}

export default { render };

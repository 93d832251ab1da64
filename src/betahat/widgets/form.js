// The kernel writes the form and marks it. This only carries keystrokes there and marks back.

function render({ model, el }) {
  const form = document.createElement("form");
  form.className = "betahat betahat-form tex2jax_ignore mathjax_ignore";
  form.dataset.lmSuppressShortcuts = "true";
  form.innerHTML = '<div></div><div class="buttons"></div><div role="status"></div>';
  const [sheet, buttons, response] = form.children;
  el.append(form);

  const inputs = () => [...sheet.querySelectorAll("input")];
  const send = (action) => model.send({ action, boxes: Object.fromEntries(new FormData(form)) });

  function showSheet() {
    sheet.innerHTML = model.get("sheet").html;
    const boxes = model.get("boxes");
    for (const input of inputs()) {
      if (input.type === "radio") input.checked = boxes[input.name] === input.value;
      else input.value = boxes[input.name] ?? "";
    }
    showReply();
  }

  function showReply() {
    const reply = model.get("reply");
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
  model.on("change:reply", showReply);
  showSheet();
}

export default { render };

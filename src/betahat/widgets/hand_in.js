function render({ model, el }) {
  const root = panelIn(el, "div", "form");
  root.innerHTML = '<div class="buttons"><button></button></div><div role="status"></div><a download></a>';
  const [button, status, link] = ["button", "[role]", "a"].map((part) => root.querySelector(part));
  button.textContent = model.get("label");
  button.onclick = () => model.send({ action: "prepare" });
  model.on("change:offer", () => {
    const { html = "", name = "", text = "" } = model.get("offer");
    status.innerHTML = html;
    link.textContent = link.download = name;
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  });
}

export default { render };

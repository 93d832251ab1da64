// The outermost element of each widget. JupyterLab's shortcuts would take the keys typed into it.
function panelIn(el, tag, kind) {
  const panel = document.createElement(tag);
  panel.className = `betahat betahat-${kind} tex2jax_ignore mathjax_ignore`;
  panel.dataset.lmSuppressShortcuts = "true";
  panel.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.keyCode !== 83) return;
    // Ctrl+S must still save the notebook, so it is sent again from outside.
    event.preventDefault();
    el.dispatchEvent(new KeyboardEvent("keydown", event));
  });
  return el.appendChild(panel);
}

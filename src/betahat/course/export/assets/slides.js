// Deals the steps onto slides by their measured heights, and reveals them one at a time.
const deck = document.querySelector(".deck"), notes = document.getElementById("notes");
const steps = [];
let position = 0, notesWindow = null;

function deal() {
  let slide, title, waitingNotes = "";
  const used = () => [...slide.children].reduce((sum, step) => sum + step.getBoundingClientRect().height, 0);
  function newSlide(heading) {
    slide = Object.assign(document.createElement("section"), { className: "slide", notes: "" });
    deck.prepend(slide);
    if (heading) slide.append(Object.assign(heading.cloneNode(true), { className: "step title seen" }));
  }
  function shrinkToFit(step) {
    const overflows = () => used() > slide.clientHeight || step.getBoundingClientRect().width > slide.clientWidth + 1;
    for (let zoom = 0.95; overflows() && zoom > 0.2; zoom *= 0.95) step.style.zoom = zoom;
  }
  for (const item of [...document.getElementById("steps").children]) {
    if (item.tagName === "ASIDE") {
      if (steps.length > 1 && !item.nextElementSibling?.matches(".title")) waitingNotes += item.innerHTML;
      else slide.notes += item.innerHTML;
      continue;
    }
    const previous = steps.at(-1);
    if (item.matches(".title")) newSlide(), (title = item);
    else if (!previous.matches(".title") && (item.matches(".question") || (previous.matches(".answer") && !item.matches(".answer")))) newSlide(title);
    slide.append(item);
    if (used() > slide.clientHeight && slide.children.length > 2) {
      const lead = [];
      for (let step = previous; step?.parentElement === slide && step.matches(".lead, :has(.title2):not(.question)"); step = step.previousSibling) lead.unshift(step);
      if (slide.children.length > 2 + lead.length) newSlide(title), slide.append(...lead, item);
    }
    shrinkToFit(item);
    slide.notes += waitingNotes;
    waitingNotes = "";
    steps.push(item);
  }
  slide.notes += waitingNotes;
}

function show(wanted) {
  position = Math.max(0, Math.min(steps.length - 1, wanted));
  const current = steps[position].parentElement, slides = [...new Set(steps.map((step) => step.parentElement))];
  steps.forEach((step, i) => step.classList.toggle("seen", i <= position));
  for (const slide of slides) slide.classList.toggle("current", slide === current);
  deck.querySelector("footer").dataset.page = `${slides.indexOf(current) + 1} / ${slides.length}`;
  notes.innerHTML = current.notes;
  if (notesWindow && !notesWindow.closed) notesWindow.document.body.innerHTML = current.notes;
  history.replaceState(null, "", `#${position}`);
}

function fitWindow() {
  deck.style.transform = `scale(${Math.min(innerWidth / 1280, innerHeight / 720)})`;
}

addEventListener("keydown", (event) => {
  const move = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, Space: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -1e6, End: 1e6 }[event.code];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code === "KeyN") notes.hidden = !notes.hidden;
  if (event.code === "KeyW") notesWindow = open("", "notes", "width=700,height=500");
  if (event.code === "KeyF") document.documentElement.requestFullscreen();
  show(position + (move ?? 0));
});
addEventListener("click", (event) => notes.contains(event.target) || show(position + 1));
addEventListener("resize", fitWindow);
addEventListener("load", async () => {
  await document.fonts.load('1em "Course Math"');
  deal();
  fitWindow();
  show(Number(location.hash.slice(1)) || 0);
});

// Fitting a grid to the GM's picture. Taps and buttons only fill in the form, and the server draws the grid.
import { nameOf, named } from "./map/hexes.js";

const easel = document.querySelector("[data-easel]");
if (easel) fit(easel.closest("form"), easel.querySelector("img"));

function fit(form, image) {
  const size = { x: Number(image.getAttribute("width")), y: Number(image.getAttribute("height")) };
  const field = (mark, part) => form.elements[`${mark}.${part}`];
  const changed = () => form.dispatchEvent(new Event("input"));
  let zoom = 1;

  function showPins() {
    for (const pin of easel.querySelectorAll("[data-pin]")) {
      const [x, y] = ["x", "y"].map((part) => field(pin.dataset.pin, part).valueAsNumber / size[part]);
      pin.hidden = Number.isNaN(x + y);
      Object.assign(pin.style, { left: `${x * 100}%`, top: `${y * 100}%` });
    }
  }

  function mark({ clientX, clientY }) {
    const box = image.getBoundingClientRect();
    const which = form.elements._marking.value;
    field(which, "x").value = Math.round(((clientX - box.left) / box.width) * size.x);
    field(which, "y").value = Math.round(((clientY - box.top) / box.height) * size.y);
    if (!field("second", "x").value) form.elements._marking.value = "second";
    if (!field(which, "hex").value) field(which, "hex").focus();
    changed();
  }

  // The middle of the view stays where it is.
  function zoomBy(factor) {
    const view = easel.parentElement;
    const was = zoom;
    zoom = Math.min(40, Math.max(1, zoom * factor));
    const left = ((view.scrollLeft + view.clientWidth / 2) * zoom) / was;
    const top = ((view.scrollTop + view.clientHeight / 2) * zoom) / was;
    easel.style.width = `${zoom * 100}%`;
    view.scrollTo(left - view.clientWidth / 2, top - view.clientHeight / 2);
  }

  function step(part, by) {
    const number = field("second", "hex");
    const place = named(number.value.trim()) ?? [10, 10];
    place[part] = Math.max(0, place[part] + by);
    number.value = nameOf(place);
    changed();
  }

  for (const part of form.querySelectorAll("[data-scripted]")) part.hidden = false;
  easel.addEventListener("click", mark);
  form.addEventListener("input", showPins);
  form.addEventListener("click", ({ target }) => {
    if (target.dataset.zoom) zoomBy(Number(target.dataset.zoom));
    if (target.dataset.step) step(...target.dataset.step.split(" ").map(Number));
  });
  showPins();
}

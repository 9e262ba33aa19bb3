// One finger, or the left button, drawn over the map with a tool. Two fingers and the other buttons still pan.

import { same } from "./hexes.js";

// `begin` takes the hex and the point that are pressed. To have the drag, it returns { enter(hex), end(), cancel() }.
// `tap` takes the hex of any other click.
export function listenToDrags(viewport, begin, tap) {
  const { map, element } = viewport;
  let held, taken;

  function letGo(how) {
    const { drag } = held;
    held = undefined;
    map.dragging.enable();
    drag?.[how]();
  }

  element.addEventListener("pointerdown", (event) => {
    // A second finger means that the first was the start of a pinch.
    if (held) return letGo("cancel");
    if (!event.isPrimary || event.target.closest(".leaflet-control")) return;
    const hex = viewport.hexUnder(event), drag = event.button === 0 && begin(hex, map.mouseEventToLatLng(event));
    element.focus({ preventScroll: true });
    taken = Boolean(drag);
    if (!drag && event.button !== 2) return;
    held = { drag: drag || undefined, hex, x: event.clientX, y: event.clientY };
    map.dragging.disable();
    element.setPointerCapture(event.pointerId);
  }, { capture: true });

  map.on("click", ({ latlng }) => taken || tap(viewport.hexAt(latlng)));

  element.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    if (!held.drag) {
      map.panBy([held.x - event.clientX, held.y - event.clientY], { animate: false });
      return Object.assign(held, { x: event.clientX, y: event.clientY });
    }
    const hex = viewport.hexUnder(event);
    if (!same(hex, held.hex)) held.drag.enter((held.hex = hex));
  });

  element.addEventListener("pointerup", () => held && letGo("end"));
  element.addEventListener("pointercancel", () => held && letGo("cancel"));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("keydown", ({ key }) => key === "Escape" && held && letGo("cancel"));
}

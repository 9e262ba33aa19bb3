// The keyboard on a map. The arrows move from hex to hex, and with Shift they pan.

import { nameable } from "./hexes.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN = 120;

// `current` gives the hex that the keys are at, if any. `move` and `press` take a hex.
export function listenToKeys(viewport, { current, move, press }) {
  const { map, element } = viewport;

  function step(across, down) {
    const from = current(), hex = from ? [from[0] + across, from[1] + down] : viewport.hexAt(map.getCenter());
    if (!nameable(hex)) return;
    viewport.keepInView(hex);
    move(hex);
  }

  const pressed = () => (current() ? press(current()) : step(0, 0));
  const zoom = (steps) => () => map.setZoomAround(current() ? viewport.pointOf(current()) : map.getCenter(), map.getZoom() + steps);
  const deeds = { "+": zoom(3), "=": zoom(3), "-": zoom(-3), Home: () => viewport.fit(), Enter: pressed, " ": pressed };

  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (event.target !== element || event.ctrlKey || event.metaKey || event.altKey || !(arrow || deeds[event.key])) return;
    event.preventDefault();
    if (!arrow) deeds[event.key]();
    else if (event.shiftKey) map.panBy(arrow.map((each) => each * PAN), { animate: false });
    else step(...arrow);
  });
}

// The small map under a field that asks for hexes (templates/toolkit/map.html). The field stays what is sent.

import { fetchChart } from "./chart.js";
import { listenToDrags } from "./dragging.js";
import { allNamed, nameOf, nameable, named, same } from "./hexes.js";
import { listenToKeys } from "./keys.js";
import { Viewport } from "./viewport.js";

const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const styled = Promise.all(["vendor/leaflet/leaflet", "map/map"].map((sheet) => {
  const link = document.head.appendChild(made("link", { rel: "stylesheet", href: `/static/${sheet}.css` }));
  return new Promise((loaded) => link.addEventListener("load", loaded));
}));
const CLOSEST_ZOOM = 20;
let chart;

// What a tap makes of the hexes so far. A tap on a hex of a way cuts it back only if that is its last.
const TAPS = {
  hex: (_, hex) => [hex],
  hexes: (hexes, hex) => (hexes.some((each) => same(each, hex)) ? hexes.filter((each) => !same(each, hex)) : [...hexes, hex]),
  way: (hexes, hex, layout) => (!hexes.length ? [hex] : same(hexes.at(-1), hex) ? hexes.slice(0, -1) : [...hexes, ...layout.line(hexes.at(-1), hex)]),
};
const HINTS = { hex: "Choose a hex.", hexes: "Choose each hex.", way: "Choose the hexes in turn. Those between are filled in.", shown: "" };

function showMap(box, known) {
  const asks = box.dataset.smallMap, field = box.querySelector("input"), hexes = () => allNamed(field.value), before = [];
  const element = made("div", { className: "hex-map", tabIndex: 0, role: "application", ariaLabel: "A map. The arrow keys move, and Enter chooses." });
  const caption = made("p", { className: "hint", role: "status", textContent: HINTS[asks] }), foot = made("div", { className: "actions" });
  box.append(element, foot);
  foot.append(caption);
  const viewport = new Viewport(element, known, { doubleClickZoom: false, scrollWheelZoom: false });
  let cursor;

  function write(text) {
    field.value = text;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }

  function press(hex) {
    if (!nameable(hex)) return;
    caption.textContent = known.describe(hex);
    if (asks === "shown") return;
    before.push(field.value);
    write(TAPS[asks](hexes(), hex, known.layout).map(nameOf).join(" "));
  }

  viewport.decorate = (sheet) => {
    const all = hexes();
    if (asks === "hexes") sheet.outline(all);
    else if (all.length) {
      sheet.way(all);
      for (const end of new Set([all[0], all.at(-1)])) sheet.outline([end]);
    }
    if (cursor && document.activeElement === element) sheet.outline([cursor]);
  };
  listenToDrags(viewport, () => (cursor = undefined), press);
  listenToKeys(viewport, {
    current: () => cursor,
    press,
    move(hex) {
      caption.textContent = known.describe((cursor = hex));
      viewport.redrawMarks();
    },
  });
  // The wheel scrolls the page until the map has been touched.
  element.addEventListener("focus", () => viewport.map.scrollWheelZoom.enable());
  element.addEventListener("blur", () => viewport.map.scrollWheelZoom.disable() && viewport.redrawMarks());
  field.addEventListener("input", ({ isTrusted }) => {
    if (isTrusted && hexes().length) viewport.keepInView(hexes().at(-1));
    viewport.redrawMarks();
  });
  if (asks === "way" || asks === "hexes") {
    foot.append(
      made("button", { type: "button", textContent: "Take back", onclick: () => before.length && write(before.pop()) }),
      made("button", { type: "button", textContent: "Clear", onclick: () => before.push(field.value) && write("") }),
    );
  }
  const near = named(box.dataset.near ?? ""), sought = hexes().length ? hexes() : near && [near];
  viewport.fit(sought || (asks === "way" ? known.found() : undefined), CLOSEST_ZOOM);
  element.dataset.ready = "";
  box.viewport = viewport;
}

async function open(box) {
  try {
    const [known] = await Promise.all([(chart ??= fetchChart(box.dataset)), styled]);
    showMap(box, known);
  } catch {
    chart = undefined;
    box.append(made("p", { className: "hint", textContent: "The map could not be fetched, so type the numbers." }));
  }
}

const offered = new WeakSet();
// One in a closed fold has no size to be fitted to, and a long list of them would be slow to draw.
const sighted = new IntersectionObserver((seen) => {
  for (const { target } of seen.filter(({ isIntersecting }) => isIntersecting)) {
    sighted.unobserve(target);
    open(target);
  }
}, { rootMargin: "100%" });

export function offerMap(box) {
  if (offered.has(box)) return;
  offered.add(box);
  // A copy of the markup, as drafts.js makes, has the old map's remains.
  for (const old of box.querySelectorAll(":scope > :not(.field, input)")) old.remove();
  if ("open" in box.dataset) return sighted.observe(box);
  const button = box.appendChild(made("button", { type: "button", textContent: box.dataset.smallMap === "shown" ? "Show on the map" : "Choose on the map" }));
  button.addEventListener("click", () => {
    button.remove();
    open(box);
  });
}

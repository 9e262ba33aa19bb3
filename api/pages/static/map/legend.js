// The lists that are made from the chart: the legend, and the places to go to.

import { swatch } from "./figures.js";
import { FOG } from "./ground.js";
import { nameOf } from "./hexes.js";

const MOST_SUGGESTED = 2000;

export function showLegend({ legend, look, whole }) {
  const fogged = whole && document.querySelector("[data-shown=fog]") && legend.length;
  const unknown = fogged && { ...legend[0], name: "Unknown to players", figure: [...legend[0].figure, { ...look.veil[0], ...FOG }] };
  document.getElementById("legend").replaceChildren(
    ...[...legend, unknown].filter(Boolean).map(({ name, figure, own }) => {
      const item = document.createElement("li");
      item.append(swatch([figure], own), name);
      return item;
    }),
  );
}

export function suggestPlaces({ stamps, names }) {
  const places = [...stamps.filter(({ kind }) => kind === "domain" || kind === "site"), ...names].slice(0, MOST_SUGGESTED);
  const options = new Set(places.map(({ name, hex }) => `${name}, ${nameOf(hex)}`));
  document.getElementById("places").replaceChildren(...[...options].map((value) => new Option("", value)));
}

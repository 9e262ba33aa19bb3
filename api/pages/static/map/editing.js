// A GM's tools, and the controls above the map that belong to them.

import { Brush, TERRAIN } from "./brush.js";
import { swatch } from "./figures.js";
import { Hand } from "./placing.js";
import { Sender } from "./sending.js";

const kit = document.getElementById("kit");

function showTerrains({ terrains, look }) {
  const shelf = document.getElementById("terrains"), values = terrains.map(({ name }) => TERRAIN + name);
  const signature = JSON.stringify(terrains.map(({ name, colour, symbols }) => [name, colour, symbols[0]]));
  if (shelf.signature === signature) return;
  shelf.signature = signature;
  const chosen = kit.elements.paint.value;
  shelf.replaceChildren(
    ...terrains.map(({ name, colour, symbols }, place) => {
      const chip = Object.assign(document.createElement("label"), { className: "chip" });
      const radio = Object.assign(document.createElement("input"), { type: "radio", name: "paint", value: values[place], checked: values[place] === chosen });
      chip.append(radio, swatch([look.ground, symbols[0]], colour), Object.assign(document.createElement("span"), { textContent: name[0].toUpperCase() + name.slice(1) }));
      return chip;
    }),
  );
  if (!kit.elements.paint.value) shelf.querySelector("input").checked = true;
}

// `followChart` and `refresh` fetch the chart and the panel again. `unchoose` shows the panel of no hex.
export function editor(viewport, { followChart, refresh, unchoose }) {
  const sender = new Sender(viewport.chart.address.map, kit.dataset.token, () => followChart().then(refresh));
  const brush = new Brush(viewport, sender, kit.elements), hand = new Hand(viewport, sender, document.getElementById("unplaced"));
  showTerrains(viewport.chart);
  hand.showTray();

  document.getElementById("take-back").addEventListener("click", () => brush.takeBack());
  document.getElementById("new-terrain").addEventListener("click", async () => {
    await unchoose();
    const form = document.querySelector("[data-new-terrain]");
    form?.closest("details").setAttribute("open", "");
    form?.elements.name.focus();
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("textarea, input:not([type=radio], [type=checkbox])");
    if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || typing) return;
    event.preventDefault();
    brush.takeBack();
  });
  addEventListener("beforeunload", (event) => sender.waiting && event.preventDefault());

  return {
    tools: { paint: brush.tool("paint"), fog: brush.tool("fog"), place: hand },
    get busy() {
      return sender.waiting > 0;
    },
    use(name) {
      for (const part of kit.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(name);
      kit.hidden = !(name in this.tools);
      const { shown } = viewport, before = JSON.stringify(shown);
      if (name === "fog") shown.fog = document.querySelector("[data-shown=fog]").checked = true;
      shown.tracing = name === "paint";
      if (JSON.stringify(shown) !== before) viewport.redraw();
    },
    // A chart that is asked for now has all that the server has taken. Returns what to do once it is shown.
    asking() {
      const strokes = brush.strokes.filter(({ reply }) => reply), moves = [...hand.moved.values()].filter(({ reply }) => reply);
      return () => {
        brush.forget(strokes);
        hand.forget(moves);
        showTerrains(viewport.chart);
      };
    },
    panelShown({ stroke }) {
      if (!sender.waiting) brush.latest = stroke;
    },
  };
}

// The map's page: it joins the viewport, the panel and the tools.
// A tool may have press(hex), begin(hex, point) as dragging.js asks, draw(sheet, hex) with the hex that is
// pointed at, enter() and drop().

import { fetchChart } from "./chart.js";
import { listenToDrags } from "./dragging.js";
import { allNamed, nameOf, nameable, named, same } from "./hexes.js";
import { listenToKeys } from "./keys.js";
import { showLegend, suggestPlaces } from "./legend.js";
import { Panel } from "./panel.js";
import { complain, rememberView, say } from "./screen.js";
import { Viewport } from "./viewport.js";

const stage = document.getElementById("stage"), element = document.getElementById("map"), address = { ...stage.dataset };
const AGAIN_MS = 5000, PASSING_MS = 250, LEGIBLE_ZOOM = 13;
// `told` is the panel's answer to a search or a measuring.
let chosen, pointed, start, told, way = [], tool, chartsAsked = 0;

async function firstChart() {
  for (;;) {
    try {
      return await fetchChart(address);
    } catch {
      complain("The map could not be fetched. The page keeps trying.");
      await new Promise((go) => setTimeout(go, AGAIN_MS));
      document.getElementById("trouble").hidden = true;
    }
  }
}

const [chart, editing] = await Promise.all([firstChart(), document.getElementById("kit") && import("./editing.js")]);
const viewport = new Viewport(element, chart), panel = new Panel(address, showPanel, complain);

function choose(hex, { wait, ...measured } = {}) {
  if (hex && !nameable(hex)) return;
  [chosen, way, told] = [hex, [], undefined];
  say(hex ? viewport.chart.describe(hex) : "");
  viewport.redrawMarks();
  return panel.load(hex ? { hex: nameOf(hex), ...measured } : {}, { wait });
}

const look = { press: choose };
const measure = {
  enter: () => say("Choose where the route starts."),
  drop: () => (start = undefined),
  press(hex) {
    if (!nameable(hex)) return;
    if (start) {
      const travellers = [...panel.query].filter(([name]) => ["who", "mounted", "engines"].includes(name));
      choose(hex, { from: nameOf(start), ...Object.fromEntries(travellers) });
    } else say(`From ${nameOf(hex)}. Now choose where it ends.`);
    start = start ? undefined : hex;
    viewport.redrawMarks();
  },
  draw: (sheet) => start && sheet.outline([start]),
};
const editor = editing?.editor(viewport, { followChart, refresh: () => panel.refresh(), unchoose: () => choose(undefined) });
const tools = { look, measure, ...editor?.tools };

function useTool(name) {
  tool?.drop?.();
  tool = tools[name];
  stage.dataset.tool = name;
  stage.querySelector(`[name=tool][value=${name}]`).checked = true;
  viewport.map.doubleClickZoom[tool === look ? "enable" : "disable"]();
  say(chosen ? viewport.chart.describe(chosen) : "");
  editor?.use(name);
  tool.enter?.();
  viewport.redrawMarks();
}

function showLists() {
  showLegend(viewport.chart);
  suggestPlaces(viewport.chart);
  stage.querySelector("[data-shown=picture]").parentElement.hidden = !viewport.chart.tiles;
}

// One that fails is asked for again, since the panel's version is looked at after each of its own requests.
async function followChart() {
  const turn = ++chartsAsked, shown = editor?.asking();
  const fresh = await fetchChart(address, viewport.chart).catch(() => undefined);
  if (!fresh || turn !== chartsAsked) return;
  viewport.show(fresh);
  shown?.();
  showLists();
}

function showPanel({ dataset }, sought) {
  const hex = named(dataset.hex ?? "") ?? undefined, before = told;
  const moved = String(hex) !== String(chosen);
  told = stage.querySelector("#panel [data-told]")?.textContent.replace(/\s+/g, " ");
  [chosen, way] = [hex, allNamed(dataset.way ?? "")];
  stage.classList.toggle("chosen", Boolean(hex));
  if (told && (sought || told !== before)) say(told);
  else if (moved || sought) say(hex ? viewport.chart.describe(hex) : "");
  if (sought && way.some((each) => !viewport.inView(each))) viewport.fit(way);
  else if (sought && hex && !way.length) viewport.goTo(hex);
  editor?.panelShown(dataset);
  viewport.redrawMarks();
  catchUp();
}

function catchUp() {
  const version = document.getElementById("panel")?.dataset.version;
  if (version && version !== viewport.chart.version && !editor?.busy) followChart();
}

function pointAt(hex) {
  if (same(hex, pointed)) return;
  pointed = hex;
  if (tool.draw) viewport.redrawMarks();
}

viewport.decorate = (sheet) => {
  sheet.way(way);
  if (chosen) sheet.outline([chosen]);
};
viewport.crown = (sheet) => tool?.draw?.(sheet, pointed);

listenToDrags(viewport, (hex, point) => tool.begin?.(hex, point), (hex) => tool.press(hex));
listenToKeys(viewport, {
  current: () => chosen,
  move(hex) {
    pointAt(hex);
    choose(hex, { wait: PASSING_MS });
  },
  press: (hex) => (tool === look ? document.getElementById("side").focus() : tool.press(hex)),
});
element.addEventListener("pointermove", (event) => event.isPrimary && pointAt(viewport.hexUnder(event)));
element.addEventListener("pointerleave", () => pointAt(undefined));
element.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  tool.drop?.();
  choose(undefined);
});
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 204 && catchUp());
stage.addEventListener("click", ({ target }) => target.matches("button[data-tool]") && useTool(target.dataset.tool));
stage.addEventListener("change", ({ target }) => {
  if (target.name === "tool") useTool(target.value);
  if (!target.dataset.shown) return;
  viewport.shown[target.dataset.shown] = target.checked;
  viewport.redraw();
});

const opened = document.getElementById("panel").dataset, sought = named(opened.hex ?? ""), home = named(address.home ?? "");
// A link to a hex leads close to it. A reload, or the way back, keeps the view.
const linked = performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (!rememberView(viewport)) {
  viewport.fit();
  if (home && viewport.map.getZoom() < LEGIBLE_ZOOM) viewport.goTo(home);
}
if (opened.way) viewport.fit(allNamed(opened.way));
else if (sought && (linked || !viewport.inView(sought))) viewport.goTo(sought);
useTool("look");
showLists();
panel.start();
element.dataset.ready = "";

export { viewport };

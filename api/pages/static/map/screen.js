// What surrounds the map: its caption, word of trouble, the full screen, and the view that a tab comes back to.

const stage = document.getElementById("stage"), trouble = document.getElementById("trouble"), offered = document.getElementById("offer");

// `offer` is { label, take }, for a button beside the words.
export function say(text, offer) {
  document.getElementById("caption").textContent = text;
  Object.assign(offered, { hidden: !offer, textContent: offer?.label ?? "", onclick: offer?.take });
}

export function complain(text) {
  trouble.hidden = false;
  trouble.firstElementChild.textContent = text;
}

trouble.lastElementChild.addEventListener("click", () => (trouble.hidden = true));

// A phone may have no true full screen, so the stage also covers the page.
const fullButton = stage.querySelector("[data-full]");

function cover(on) {
  stage.classList.toggle("full", on);
  fullButton.ariaPressed = on;
}

fullButton.addEventListener("click", () => {
  const on = fullButton.ariaPressed !== "true";
  cover(on);
  if (on && document.fullscreenEnabled) document.documentElement.requestFullscreen();
  else if (document.fullscreenElement) document.exitFullscreen();
});
document.addEventListener("fullscreenchange", () => cover(Boolean(document.fullscreenElement)));

stage.querySelector("[data-leave]")?.addEventListener("click", (event) => {
  if (!confirm(event.currentTarget.dataset.leave)) event.preventDefault();
});

// Returns whether the tab had a view of this chart to come back to.
export function rememberView({ map, chart }) {
  const key = `view of ${chart.address.map}`, last = JSON.parse(sessionStorage.getItem(key)), { left, top, right, bottom } = chart.box;
  map.on("moveend", () => sessionStorage.setItem(key, JSON.stringify({ ...map.getCenter(), zoom: map.getZoom() })));
  const fits = last && last.lng > left && last.lng < right && last.lat > top && last.lat < bottom;
  if (fits) map.setView([last.lat, last.lng], last.zoom, { animate: false });
  return fits;
}

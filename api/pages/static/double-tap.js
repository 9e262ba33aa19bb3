// The second half of a double tap must not land on whatever the next page has in the same place.
// It is not deferred, so that the cover is there before the page is first drawn.
{
  const DOUBLE_TAP_MS = 600;
  const tap = JSON.parse(sessionStorage.getItem("tap"));
  const age = tap ? Date.now() - tap.time : Infinity;
  if (age >= 0 && age < DOUBLE_TAP_MS) {
    const cover = document.createElement("div");
    cover.className = "tap-cover";
    Object.assign(cover.style, { left: `${tap.x}px`, top: `${tap.y}px` });
    // A phone steers a tap to the nearest thing that listens for one, so the cover must listen too.
    cover.addEventListener("click", (event) => event.preventDefault());
    document.documentElement.append(cover);
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS - age);
  }

  document.addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
    // A click that a key made has no count, and no place.
    if (detail && target.closest("a, button")) sessionStorage.setItem("tap", JSON.stringify({ x, y, time: Date.now() }));
  });
}

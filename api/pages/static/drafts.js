// Sending one form loads the page afresh. What was being written in its other forms is carried over, once.
{
  const boxes = () => [...document.querySelectorAll("form textarea[name]")];
  const keyOf = (box, start) => JSON.stringify([location.pathname, box.form.elements._form?.value, box.name, start]);
  // A refused text is the box's default, though it was typed.
  const startOf = (box) => (box.form.matches("[data-refilled]") ? "" : box.defaultValue);
  let sending;

  document.addEventListener("submit", (event) => {
    if (!event.defaultPrevented) sending = event;
  });

  addEventListener("pagehide", () => {
    if (sending && !sending.defaultPrevented) {
      const typed = boxes().filter((box) => box.form !== sending.target && box.value !== startOf(box));
      sessionStorage.setItem("drafts", JSON.stringify(typed.map((box) => [keyOf(box, startOf(box)), box.value])));
    }
    sending = undefined;
  });

  const drafts = new Map(JSON.parse(sessionStorage.getItem("drafts")));
  sessionStorage.removeItem("drafts");
  for (const box of boxes()) {
    // An edit of a text that has changed since must not pass for an edit of the new one.
    const draft = drafts.get(keyOf(box, box.defaultValue));
    if (draft === undefined) continue;
    box.value = draft;
    for (let fold = box; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }
}

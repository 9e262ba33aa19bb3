// Sending one form loads the page afresh. What was being written in its other forms is carried over, once.
{
  const WRITTEN = "form textarea[name], form:has([data-outcomes]) input:is([type=text], [type=number])";
  const boxes = () => [...document.querySelectorAll(WRITTEN)].filter((box) => !box.closest("[data-outcomes]"));
  const editors = () => [...document.querySelectorAll("form [data-outcomes]")];
  const keyOf = (box, start) => JSON.stringify([location.pathname, box.form.elements._form?.value, box.name, start]);
  // A refused text is the box's default, though it was typed.
  const startOf = (box) => (box.form.matches("[data-refilled]") ? "" : box.defaultValue);
  let sending;

  // Rows of outcomes are added as they are needed, so their markup is carried over with what they hold.
  const rowsOf = (editor) => JSON.stringify([...editor.elements].filter((it) => it.matches("[name]:not(button, [name^='_'])")).map((it) => [it.name, it.value, it.checked]));
  const starts = new Map(editors().map((it) => [placeOf(it), it.form.matches("[data-refilled]") ? "[]" : rowsOf(it)]));

  function placeOf(editor) {
    const { form } = editor;
    return JSON.stringify([location.pathname, form.elements._form?.value, [...form.querySelectorAll("[data-outcomes]")].indexOf(editor)]);
  }

  function markupOf(editor) {
    for (const control of editor.querySelectorAll("input, textarea, option")) {
      if (control.matches("option")) control.defaultSelected = control.selected;
      else if (control.matches("[type=checkbox], [type=radio]")) control.defaultChecked = control.checked;
      else control.defaultValue = control.value;
    }
    return editor.outerHTML;
  }

  function unfold(part) {
    for (let fold = part; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  }

  document.addEventListener("submit", (event) => {
    if (!event.defaultPrevented) sending = event;
  });

  addEventListener("pagehide", () => {
    if (sending && !sending.defaultPrevented) {
      const typed = boxes().filter((box) => box.form !== sending.target && box.value !== startOf(box));
      const built = editors().filter((it) => it.form !== sending.target && rowsOf(it) !== (starts.get(placeOf(it)) ?? "[]"));
      const texts = typed.map((box) => [keyOf(box, startOf(box)), box.value]);
      const rows = built.map((it) => [placeOf(it) + (starts.get(placeOf(it)) ?? "[]"), markupOf(it)]);
      sessionStorage.setItem("drafts", JSON.stringify([...texts, ...rows]));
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
    unfold(box);
  }
  for (const editor of editors()) {
    const draft = drafts.get(placeOf(editor) + rowsOf(editor));
    if (draft === undefined) continue;
    unfold(editor);
    editor.outerHTML = draft;
  }
}

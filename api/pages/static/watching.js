// A request from an element with data-keep never puts an error page in place of what is shown.

const isKept = (detail) => detail.requestConfig?.elt.matches("[data-keep]");
const noticeFor = (part, name) => part.querySelector(`template[data-notice=${name}]`)?.content.firstElementChild.cloneNode(true);
// A stop is anything that the Tab key stops at.
const stopsOf = (part) => [...part.querySelectorAll("a, button, summary, input:not([type=hidden]), select, textarea")];
const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const formName = (form) => form?.elements._form?.value ?? form?.getAttribute("action") ?? "";
const stopName = (stop) => [formName(stop.form), stop.name || stop.textContent, isTick(stop) && stop.value].join("|");
const foldName = (fold) => [fold.closest("[data-part]")?.id, fold.querySelector("summary").textContent].join("|");
let unanswered, before;

function isTyped(control) {
  if (!control.name || control.matches("button")) return false;
  if (control.form?.matches("[data-refilled]") || control.closest(".outcome")) return true;
  if (isTick(control)) return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  return control.selectedIndex !== Math.max([...control.options].findIndex((option) => option.defaultSelected), 0);
}

// The form of a turn or round that has passed is gone. The one in its place waits until that has been read.
function tellOfLoss(form, part) {
  const notice = noticeFor(part, "overtaken");
  if (!notice) return;
  const heir = [...part.querySelectorAll("form")].find((each) => each.getAttribute("action") === form.getAttribute("action"));
  // A long text is too much to lose, so it stays where it can be copied.
  for (const box of form.querySelectorAll("textarea")) {
    if (isTyped(box) && box.value) notice.append(Object.assign(document.createElement("pre"), { textContent: box.value }));
  }
  if (heir) heir.before(notice);
  else part.prepend(notice);
  heir?.setAttribute("inert", "");
  notice.querySelector("button").addEventListener("click", () => {
    heir?.removeAttribute("inert");
    notice.remove();
  });
}

// What was typed goes into the new page's forms, which offer today's choices. It was typed for what the old
// form showed, so that goes with it, and the server says if it has changed.
function keepTyping(old, part) {
  const fresh = new Map(stopsOf(part).map((stop) => [stopName(stop), stop]));
  const typed = stopsOf(old).filter(isTyped);
  for (const form of new Set(typed.map((control) => control.form))) {
    const next = [...part.querySelectorAll("form")].find((each) => formName(each) === formName(form));
    if (!next) {
      if (form) tellOfLoss(form, part);
      continue;
    }
    const own = typed.filter((control) => control.form === form);
    // Rows that were added, and edits of stored values, make sense only in the form that they were made in.
    if (form.querySelector("[data-rows], .outcome, [name^='_editing:']")) {
      next.replaceWith(form);
      htmx.process(form);
      continue;
    }
    for (const control of own) {
      const twin = fresh.get(stopName(control));
      if (twin && isTick(twin)) twin.checked = control.checked;
      else if (twin && (!twin.options || [...twin.options].some(({ value }) => value === control.value))) twin.value = control.value;
    }
    for (const guard of next.querySelectorAll("[name^='_shown:']")) guard.remove();
    next.append(...form.querySelectorAll("[name^='_shown:']"));
    next.setAttribute("action", form.getAttribute("action"));
    showWhatApplies(next);
  }
  for (const form of old.querySelectorAll("form[inert]")) tellOfLoss(form, part);
}

function tellOfSilence(part) {
  if (!unanswered?.isConnected && (unanswered = noticeFor(part, "unanswered"))) part.prepend(unanswered);
  return unanswered;
}

function keepFolds(old, part) {
  const opened = new Set([...old.querySelectorAll("details[open]")].map(foldName));
  for (const fold of part.querySelectorAll("details")) fold.open ||= opened.has(foldName(fold));
}

document.addEventListener("htmx:beforeRequest", (event) => {
  // A tab that nobody looks at asks for nothing, and nor does one whose form is on its way.
  const idle = document.hidden || document.querySelector("form[aria-busy=true]");
  if (idle && event.target.matches("[data-watched]")) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isKept(detail)) return;
  detail.shouldSwap = detail.xhr.status === 200;
  const stop = stopsOf(detail.target).find((each) => each === document.activeElement);
  before = detail.shouldSwap && { part: detail.target, focused: stop && stopName(stop), caret: stop?.selectionStart };
});

document.addEventListener("htmx:afterSwap", () => {
  if (!before) return;
  const { part: old, focused, caret } = before;
  const part = document.getElementById(old.id);
  before = undefined;
  if (!part) return;
  if (old.matches("[data-watched]")) {
    document.getElementById("message")?.remove();
    keepFolds(old, part);
    keepTyping(old, part);
  }
  const stop = stopsOf(part).find((each) => stopName(each) === focused);
  stop?.focus({ preventScroll: true });
  if (stop && typeof caret === "number") stop.setSelectionRange(caret, caret);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isKept(detail)) return;
  const part = detail.requestConfig.elt;
  const status = detail.xhr.status;
  if (status === 401 || status === 403) location.reload();
  else if (status === 404) part.replaceWith(noticeFor(part, "gone") ?? part);
  else if (status === 200 || status === 204) unanswered?.remove();
  else tellOfSilence(part);
});

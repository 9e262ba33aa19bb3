// A form on the desk is sent in the background, so that the page keeps its place and all that was typed into
// its other forms. It needs watching.js.

const SETTLING_MS = 600, MESSAGE_MS = 8000;
let sentPlainly;

function showMessage(answer) {
  for (const old of document.querySelectorAll("#message, main > [data-refusal]")) old.remove();
  const told = answer.querySelector("#message, main > [data-refusal]");
  if (!told) return;
  document.getElementById("overview").before(told);
  if (!told.matches("#message")) return showFirstMistake(told.parentElement);
  told.classList.add("afloat");
  setTimeout(() => told.remove(), MESSAGE_MS);
}

function showDesk(answer, sent) {
  const old = document.getElementById("overview"), part = answer.getElementById("overview");
  const item = sent.closest("[data-part]");
  const neighbours = [item, item?.nextElementSibling, item?.previousElementSibling].map((each) => each?.id);
  htmx.trigger(old, "htmx:abort");
  for (const form of old.querySelectorAll("form")) if (formName(form) === formName(sent)) form.remove();
  old.replaceWith(part);
  for (const beside of ["menu", "unread", "heading"]) {
    document.getElementById(beside).replaceChildren(...answer.getElementById(beside).childNodes);
  }
  const next = neighbours.map((id) => id && document.getElementById(id)).find(Boolean);
  next?.setAttribute("tabindex", "-1");
  next?.focus({ preventScroll: true });
  htmx.process(part);
  keepFolds(old, part);
  keepTyping(old, part);
  htmx.trigger(part, "htmx:load");
  showMessage(answer);
  // The next item's button now lies under the finger, where the second half of a double tap would land.
  part.classList.add("settling");
  setTimeout(() => part.classList.remove("settling"), SETTLING_MS);
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const inPlace = form.closest("[data-in-place]") && form.getAttribute("method") === "post";
  if (event.defaultPrevented || !inPlace || form === sentPlainly) return;
  event.preventDefault();
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new URLSearchParams(new FormData(form, submitter));
  let reply, answer;
  try {
    reply = await fetch(address, { method: "POST", body });
    answer = new DOMParser().parseFromString(await reply.text(), "text/html");
  } catch {
    form.ariaBusy = null;
    return tellOfSilence(document.getElementById("overview"))?.scrollIntoView({ block: "center" });
  }
  if (answer.querySelector("[data-in-place]")) return showDesk(answer, form);
  if (reply.redirected) return location.assign(reply.url);
  // Any other page is the browser's to show. The form's key keeps it from being carried out twice.
  form.ariaBusy = null;
  sentPlainly = form;
  form.requestSubmit(submitter);
  sentPlainly = undefined;
});

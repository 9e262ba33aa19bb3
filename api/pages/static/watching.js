// A request from an element with data-keep never puts an error page in place of what is shown.

const isKept = (detail) => detail.requestConfig?.elt.matches("[data-keep]");
const noticeFor = (part, name) => part.querySelector(`template[data-notice=${name}]`)?.content.firstElementChild.cloneNode(true);
const stopsOf = (part) => [...part.querySelectorAll("a, button, summary")];
let unanswered, focused;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!isKept(detail)) return;
  detail.shouldSwap = detail.xhr.status === 200;
  const stop = stopsOf(detail.target).find((each) => each === document.activeElement);
  focused = detail.shouldSwap && stop ? stop.textContent : undefined;
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (focused) stopsOf(target).find((each) => each.textContent === focused)?.focus({ preventScroll: true });
  focused = undefined;
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isKept(detail)) return;
  const part = detail.requestConfig.elt;
  const status = detail.xhr.status;
  if (status === 401 || status === 403) location.reload();
  else if (status === 404) part.replaceWith(noticeFor(part, "gone") ?? part);
  else if (status === 200 || status === 204) unanswered?.remove();
  else if (!unanswered?.isConnected && (unanswered = noticeFor(part, "unanswered"))) part.prepend(unanswered);
});

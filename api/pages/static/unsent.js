// A long form asks before its page is left with anything unsent.
for (const form of document.querySelectorAll("form[data-draft]")) {
  let unsent = form.matches("[data-refilled]");
  form.addEventListener("input", () => (unsent = true));
  form.addEventListener("submit", () => (unsent = false));
  addEventListener("beforeunload", (event) => unsent && event.preventDefault());
}

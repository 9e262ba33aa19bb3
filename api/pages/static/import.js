// The pages that import a file. A browser holds a file as it was when it was chosen, and will not send one that has changed.
{
  const chooser = () => document.querySelector("#import [type=file]");
  let held;

  // Emptied first, the control takes the same file anew.
  document.addEventListener("click", ({ target }) => {
    if (target !== chooser() || !target.files.length) return;
    held = new DataTransfer();
    held.items.add(target.files[0]);
    target.value = "";
  });
  document.addEventListener("cancel", ({ target }) => target === chooser() && held && (target.files = held.files), true);

  // What was said of one file's columns and players does not hold for another.
  let name;
  document.addEventListener("change", ({ target }) => {
    if (target !== chooser() || !target.files.length) return;
    if (name && name !== target.files[0].name) document.querySelector("#made")?.remove();
    name = target.files[0].name;
  }, true);

  // Figures that could not be checked again are not left on show.
  function showFailure(notice) {
    for (const part of document.querySelectorAll("#import :is([data-figures], [data-failure])")) part.hidden = true;
    Object.assign(document.querySelector(`[data-failure=${notice}]`), { hidden: false }).focus();
  }

  document.addEventListener("htmx:sendError", () =>
    chooser().files[0].slice(0, 1).text().then(() => showFailure("server"), () => showFailure("file")));
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.responseText.includes('<main id="main">')) return;
    detail.shouldSwap = false;
    showFailure(detail.xhr.status === 413 ? "size" : "server");
  });
}

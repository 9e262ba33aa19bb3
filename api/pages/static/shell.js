// What every page does in the browser. The content security policy allows no script in a page itself.

function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    time.textContent = moment.toLocaleString(undefined, {
      weekday: "short", day: "numeric", month: "short", year, hour: "numeric", minute: "2-digit", timeZoneName: "short",
    });
  }
}

// An element with data-when="name" and data-is="a b" shows only while that field has one of those values.
// With data-ends in place of data-is, it shows while the value ends so.
function showWhatApplies(root) {
  const filled = new Map();
  for (const part of root.querySelectorAll("[data-when]")) {
    const form = part.closest("form");
    if (!filled.has(form)) filled.set(form, new FormData(form));
    const value = filled.get(form).getAll(part.dataset.when).at(-1);
    part.hidden = !(part.dataset.ends ? value?.endsWith(part.dataset.ends) : part.dataset.is.split(" ").includes(value));
  }
}

function chooseOwnZone(root) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const select of root.querySelectorAll("select[data-own-zone]")) {
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
  }
}

let rowsAdded = 0;

function addRow(rows) {
  const template = rows.querySelector(":scope > template");
  const html = template.innerHTML
    .replaceAll(rows.dataset.rows, rows.dataset.next++)
    .replace(/\b(id|for|aria-describedby)="control-/g, `$&${++rowsAdded}-`);
  template.insertAdjacentHTML("beforebegin", html);
  showWhatApplies(rows);
  offerSmallMaps(rows);
  template.previousElementSibling.querySelector("input:not([type=hidden]), select, textarea")?.focus();
}

// The server numbers rows in the order in which they are sent, so their names need no change.
function moveRow(button) {
  const row = button.closest(".row");
  const up = button.dataset.moveRow === "up";
  const neighbour = up ? row.previousElementSibling : row.nextElementSibling;
  // Moving the neighbour keeps the focus on the button.
  if (neighbour.matches(".row")) row.insertAdjacentElement(up ? "afterend" : "beforebegin", neighbour);
}

async function copy(button) {
  const box = document.getElementById(button.dataset.copy);
  box.select();
  // Browsers offer the clipboard only over https and on the server's own machine.
  if (navigator.clipboard) await navigator.clipboard.writeText(box.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

document.addEventListener("click", ({ target }) => {
  const rows = target.closest("[data-rows]");
  if (target.matches("[data-add-row]")) addRow(rows);
  const move = target.closest("[data-move-row]");
  if (move) moveRow(move);
  const more = target.closest("[data-expand]");
  if (more) more.ariaExpanded = more.ariaExpanded !== "true";
  if (target.matches("[data-copy]")) copy(target);
  if (target.closest("[data-remove-row]")) {
    target.closest(".row").remove();
    rows.querySelector(":scope > [data-add-row]").focus();
  }
});

document.addEventListener("change", ({ target }) => target.form && showWhatApplies(target.form));

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (form.ariaBusy === "true" || (question && !confirm(question))) return event.preventDefault();
  form.ariaBusy = "true";
  // A download or a lost connection leaves the page where it is.
  setTimeout(() => (form.ariaBusy = null), 3000);
});

// Only once, since a page that follows the game loads the same form again.
function enterNewOutcome(root) {
  const rows = root.querySelectorAll("[data-added]");
  [...rows].at(-1)?.querySelector("input:not([type=hidden]), select, textarea")?.focus();
  for (const row of rows) delete row.dataset.added;
}

// An error page must not take the place of what was typed. Sending the form will show it.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status >= 400 && detail.target.closest("[data-outcomes], [data-draft]")) detail.shouldSwap = false;
});

function showFirstMistake(root) {
  const mistake = root.querySelector("[aria-invalid=true], [data-refusal], p.error");
  if (!mistake) return;
  if (mistake.matches("p")) mistake.tabIndex = -1;
  mistake.focus({ preventScroll: true });
  mistake.scrollIntoView({ block: "center" });
}

// Few pages ask for a hex, so the map's scripts are fetched only by those.
function offerSmallMaps(root) {
  const boxes = root.matches("[data-small-map]") ? [root] : root.querySelectorAll("[data-small-map]");
  if (boxes.length) import("./map/small.js").then(({ offerMap }) => boxes.forEach(offerMap));
}

// The answer to a form takes the address of the form's page, so Back and reload open that and send nothing again.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);

htmx.onLoad((root) => {
  showLocalTimes(root);
  showWhatApplies(root);
  chooseOwnZone(root);
  showFirstMistake(root);
  enterNewOutcome(root);
  offerSmallMaps(root);
  root.querySelector("[data-new-secret]")?.scrollIntoView({ block: "center" });
});

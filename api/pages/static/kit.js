// Adds up a unit's new kit as it is ticked, names it on each fold, and warns of what is lost or useless.

const refit = document.querySelector("[data-refit]");

function addUpKit() {
  const ticked = (part) => [...part.querySelectorAll(":checked + [data-price]")];
  for (const fold of refit.querySelectorAll("details")) {
    fold.querySelector("[data-ticked]").textContent = ticked(fold).map((item) => item.dataset.item).join(", ") || "none";
  }
  const total = refit.querySelector("output");
  const price = ticked(refit).reduce((sum, item) => sum + Number(item.dataset.price), 0);
  total.textContent = `${price.toLocaleString("en")}s`;
  total.classList.toggle("loss", price > Number(total.dataset.most));
  warnOfKit(ticked(refit));
}

function warnOfKit(items) {
  const names = items.map((item) => item.dataset.item);
  const dropped = [...refit.querySelectorAll("[data-carried]")].filter((item) => !items.includes(item));
  const loss = dropped.length ? `Laid down for good: ${dropped.map((item) => item.dataset.item).join(", ")}.` : "";
  const useless = items.flatMap(({ dataset }) =>
    JSON.parse(dataset.uselessWith).filter((suit) => names.includes(suit)).map((suit) => `The ${dataset.item} gives nothing with ${suit}.`));
  const warning = refit.querySelector("[data-refit-warning]");
  warning.textContent = [loss, ...useless].join(" ").trim();
  warning.hidden = !warning.textContent;
  refit.dataset.confirm = loss && `${loss} Equip the unit all the same?`;
}

if (refit) {
  refit.addEventListener("change", addUpKit);
  addUpKit();
}

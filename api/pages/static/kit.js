// Adds up a unit's new kit as it is ticked, and names it on each fold.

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
}

if (refit) {
  refit.addEventListener("change", addUpKit);
  addUpKit();
}
